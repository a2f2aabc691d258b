def f(m):
 w=m.find('|');p=w+1;d=1;n=65;S=[1],[]
 while S[1:]:
  q,a,b,c,*_=S[0]+['']*3;p+=d
  if p==q:y=b[:q-1]and'|  %c'%n;n+=y>'';s=y+c+f"|{b[:0:-1]:1}{y[2:]+a:2}|";_,*S=S;S[0]+=s[2:-1],
  elif'!'>m[p]:S=[p-d],*S
  else:p-=d;d=-d;w=-w
  d,w=-w,d
 return s