def f(r,s):
 r=sum(r,r);d={len(S)+len(r)*1j:v for S in s for v in r.pop(0)if S.pop(0)};L=[]
 for k in 0,0,1:
  P={a:{b for b in d if abs(a-b)<=k|(d[a]==d[b])}for a in d};L+=P,
  for c in d:
   for a in P[c]:P[a]|=P[c]
  for a in d:p=P[a];s+=[d[a]]*(len(p)|4);d[a]=[p,{abs(b*4-sum(p))for b in p}][len(p)==4]
 return any({a+1,a+1j,a+1+1j}<P[a]for a in d)or(L[0]!=L[1])*2or 3*any({*d}-p for _ in d)or({*map(s.count,r)}!={16})*4