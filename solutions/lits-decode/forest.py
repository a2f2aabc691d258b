def f(w,h,d):
 *p,=R=range(w*h);g=lambda i:g(p[i])if p[i]-i else i
 for s in 1,w:
  for k in R[:-s]:
   for j in R[(i:=k*w//(w-s%w))::s][int(d[k//5-~-s*h//-5],32)<<k%5&16:2]:p[g(j)]=g(i)
 return zip(*[map(g,p)]*w)