Z="".join
def B(r):A=Z("01"[A]for A in r);return Z("0123456789abcdefghijklmnopqrstuv"[int((A[B:]+"0"*9)[:5],2)]for B in range(0,len(A),5))
U=zip;lambda r:B(C!=D for B in r for C,D in U(B,B[1:]))+B(W!=V for Y,X in U(r,r[1:])for W,V in U(Y,X))