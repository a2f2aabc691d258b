*g,=map(str.split,open(0))
for n in 0,1:
 l=[a!=r.pop(0)for[*r],q in zip(g,g[n:])for a in q[1-n:]]
 while l:exec("b,*l=l or[0];n=n%16*2+b;"*5);print(end=chr(n+48+39*(n>9)))