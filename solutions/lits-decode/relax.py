def f(w,h,d):
 *r,=R=range(w*h)
 for s in[1,w]*w*h:
  for k in R[:-s]:
   for j in R[(i:=k*w//(w-s%w))::s][int(d[k//5-~-s*h//-5],32)<<k%5&16:2]:r[i]=r[j]=min(r[i],r[j])
 return zip(*[zip(r)]*w)