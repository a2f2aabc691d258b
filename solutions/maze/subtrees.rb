f=->m,p=1,d=1,n=?@{a,b,c=[d,w=(m=~/\|/)/d,-w].filter_map{m[p+_1]<?!&&f[m,p+_1,_1,n]}
b ?(p>d+1?"| #{y=" "+n.next!}#{c&&c[2..-2]}":y="")+b[3..].reverse+y+a[2..]:a||"|   |"}