w=int(input())
n=w*int(input())
d=input()
r=range(n)
k=0
for s,m in(1,w),(w,n):
 for i in range(n):
  if i%m>=s:r=[x-r[i]|int(d[k//5],32)<<k%5&16and x-r[i-s]for x in r];k+=1
 k+=-k%5
print(*zip(*[iter(r)]*w))