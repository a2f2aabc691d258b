I=enumerate;D=set;A=len;G=1,-1,1j,-1j
def C(c):
 C=[];A=D(c)
 while A:
  for F in(B:=[A.pop()]):E={F+A for A in G}&A;A-=E;B+=E
  C+=B,
 return C
H=lambda p:set(abs(B-C)for B in p for C in p)
def f(r,s):B={B:D()for A in r for B in A};[s[K][L]and B[P].add(L+K*1j)for K,O in I(r)for L,P in I(O)];Z=B.values();E={B for A in Z for B in A};M={C:B for B in[B for A in Z for B in C(A)]if A(B)==4for C in B};return any(E>{A+1,A+1j,A+1+1j}for A in E)or[[4*any(A(B)^4or A(C(B))>1for B in Z),3][A(C(E))>1],2][any(F!=(N:=M.get(R+S,F))!=H(N)==H(F)for R,F in M.items()for S in G)]