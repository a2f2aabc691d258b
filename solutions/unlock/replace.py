def g(s):
 for i in range(16):t='012345678036147258048246'[i//2*3:][:3];s=s.replace(t[::2],t)[::-1]
 return{k for k in range(88)if'%02d'%k in s+' '+s[::-1]},{*s}
s,*L=g(input())[0],''
for p in L:
 t,q=g(p)
 if{*p}==q:s==t==print(p);L+=[p+n for n in{*'012345678'}-q if t<s]