def f(e):
 N={*sum(s:={(*[{*x},{a,m:=sum(x)/2}][m%3in(1,a%3)],)for x in e for a in x},())};L=[(s,n)for n in N]
 for r,*p in L:
  if{*p}==N:yield p
  if len(t:={x for x in r if(b:=p[0])in x})==1:m=sum(*t)-b;x=*{a:=2*m-b,m},;L+=[(r:=r-t,m,*p),(r,a,*p),(r-{x},a,*p)][:1+2*(x in r)*(m%3in(1,a%3))]