def f(m):
 t=' %c';w=m.find(I:='|');V={p:=w+125};s='|%c %c|'%(p+1,p+w)
 while(k:=max(s))>I:V|={p:=ord(k)};a,b,c,*_=[t%q for q in{p+1,p-1,p+w,p-w}-V if'!'>m[p-124]==m[q-124]]+['']*3;y=t%(63+s.count(I));s=s[::k+I in s or-1].replace(' '+k,(b and y+c+I+b[1]+y)+a or'  ')
 return s