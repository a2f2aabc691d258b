def f(r,s):
 M=[0]*len({*sum(r,[])});c=int.bit_count
 for S in s:
  for v in r.pop(0):M[v]|=S.pop(0)<<len(r)*20+len(S)+21
 g=lambda p,m:p<(q:=m&(p|p*2|p//2|p<<20|p>>20))and g(q,m)or p;T={p:c(p^p*2^p//2^p<<20^p>>20)for m in M for i in range(299)if m>>i&1and c(p:=g(1<<i,m))==4};m=sum(M);b=m&m*2;return 0<b&b>>20or 2*any(T[p]==T[q]<p<g(p,p|q)for p in T for q in T)or(g(m&-m,m)<m)*3or({*M}!={*T})*4