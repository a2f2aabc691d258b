->r,s{d={};y=0;r.zip(s){|a,b|z=y+=1i;a.zip(b){_2>0&&d[z]=_1;z+=1}}
(1..3).find{|k|e=d.dup;e.any?{|a,v|*p=q=a;p.map{|c|(q=e.keys-p).map{(_1-c).abs==1&&(k>2||e[_1]==v)&&p<<_1}}
n=p.size;d[a]=p.map{n==4?(_1*4-p.sum).abs: v}.sort;s+=[v]*(n|4)
[q[0],v.size<n,d[a+1]&&d[a+=1i]&&d[a+1]][-k]}}or r.flatten.all?{s.count(_1)==16}?0:4}