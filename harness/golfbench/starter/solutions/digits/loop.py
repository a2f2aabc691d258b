n=input()
while n[1:]:n=str(sum(map(int,n)))
print(n)