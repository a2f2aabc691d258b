def f(r,s):
 M=[0]*len({*sum(r,[])});c=int.bit_count;w=len(r[0])+2
 for S in s:
  for v in r.pop(0):M[v]|=S.pop(0)<<-~len(r)*w+len(S)
 g=lambda p,m:p<(q:=m&(p|p*2|p//2|p<<w|p>>w))and g(q,m)or p;T={p:c(p^p*2^p//2^p<<w^p>>w)for m in M for i in range(len(s)*w+w)if m>>i&1and c(p:=g(1<<i,m))==4};m=sum(M);b=m&m*2;return 0<b&b>>w or 2*any(T[p]==T[q]<p<g(p,p|q)for p in T for q in T)or(g(m&-m,m)<m)*3or({*M}!={*T})*4