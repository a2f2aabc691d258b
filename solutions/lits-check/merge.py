*t,=map(str.split,open(0))
h=len(t)//2
d={x+y*1j:t[y][x]for y in range(h)for x,v in enumerate(t[y-h])if'0'<v}
def g(k,*L):
 for a in d:p=[a];L=[q for q in L if all(abs(a-b)-(k(a)==k(b))for b in q)or p.extend(q)]+[p]
 return L
P=g(d.get)
print(+any({a+1,a+1j,a+1+1j}<{*d}for a in d)or(P!=g({a:[p,{abs(b*4-sum(p))for b in p}][len(p)==4]for p in P for a in p}.get))*2or 3*any(g(type)[1:])or(sorted(d[p[0]]*(len(p)==4)for p in P)!=sorted({*sum(t[:h],[])}))*4)