def f(r,s):
 r=sum(r,r);d={~len(S)+~len(r)*1j:v for S in s for v in r.pop(0)if S.pop(0)}
 for k in-1,0,1:
  for a in(D:=d|d):
   for c in(p:=[a]*7):P={*p};p+={b for b in d if abs(b-c)in(D[b]==D[c],k)}-P;d[a]={abs(b*4-sum(P))for b in P};s+=D[a],
   if[D!=d,{*d}-P,{a+1,a+1j,a+1+1j}<{*d}][k]:return k+2
 return({*map(s.count,r)}!={40})*4