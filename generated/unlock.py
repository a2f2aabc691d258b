E=range;A=frozenset
def C(a,b):
 if(a//3+b//3)%2==0==(a%3+b%3)%2:return(a+b)//2
D=lambda a,b:(B:=C(a,b))and{A((a,B)),A((B,b))}or{A((a,b))}
def f(l):
 def G(p,d):
  d<(F:={C for A,B in l for C in D(A,B)})or(yield p)
  for B in E(9):{B}-{*p}and(not(I:=C(Z:=p[-1],B))or I in p)*((J:=D(Z,B))<F)and(yield from G(p+[B],d|J))
 return[B for A in E(9)for B in G([A],set())]