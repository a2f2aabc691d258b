F=enumerate;C=len;from string import*
def f(m):
 A=" ";G,*D={(B,D)for B,C in F(m.split("\n"))for D,E in F(C)if E==A},;K=iter(ascii_letters)
 def E(s):A,B=s;return*{(A-1,B),(A,B-1),(A,B+1),(A+1,B)}&G,
 def H(b,s):
  I=b;B=s
  while C(F:=[*{*E(B)}-{I}])==1:I,B=B,F[0]
  if[]==F:return A
  J=next(K);L,*G=[H(B,A)for A in F];D.append((C(G)>1and G[1]or"")[::-1]+J+G[0]);return J+L
 D+=A+H(I:=min(A for A in G if C(E(A))<2),E(I)[0]),;return"|"+"|".join(map(A.join,D))+"|"