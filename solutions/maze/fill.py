*m,=open(0).read()
w=m.index('|')
m[1]=''
n=p=65
while'!'>m[w+1]:
 p=-~p%(len(m)-w);_,c,b,a=sorted(m[p+e]for e in(1,-1,w,-w))
 if' '==m[p]<c:y=b[1:p-w]and'|  %c'%n;n+=y>'';m[p]=s=y+c[2:-1]+f"|{b[-2:2:-1]:1}{y[2:]+a[2:-1]:2}|"
print(s)