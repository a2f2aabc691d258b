#coding:L1
lambda é:sum(é)