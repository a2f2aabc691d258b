z=zipWith(/=)
g[]=[]
g b=(['0'..'9']++['a'..])!!sum[2^x|(x,y)<-zip[4,3..0]b,y]:g(drop 5b)
f r=g=<<[r>>=z<*>tail,z(r>>=id)$tail r>>=id]