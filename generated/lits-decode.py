C=range
def f(w,h,d):
 A=[(A,B)for A in C(h)for B in C(w)];G={A:[]for A in A}
 for(K,L),S in*zip(F:=[((B,A),(B,A+1))for B,A in A if-~A<w],J:="".join(f"{int(A,32):05b}"for A in d)),*zip([((Z,Y),(-~Z,Y))for Z,Y in A if-~Z<h],J[-len(F)//5*-5:]):
  if"1">S:G[K]+=L,;G[L]+=K,
 B=[w*[-1]for A in C(h)];M=0
 for N,O in A:
  for H,I in(P:=[(N,O)]):
   if B[H][I]<0:B[H][I]=M;P+=G[H,I]
  M+=1
 return B