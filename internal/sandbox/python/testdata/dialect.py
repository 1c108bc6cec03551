"""Each line that prints says what, after its comment mark."""
import math

i, load = 7, 1_000
print(f"a{i}{i:02d}{{x}}{-i:+05d}|{'s':>3}|{i:<3}|{i:*^4}|{load:,}|{i:{i - 4}}")  #> a707{x}-0007|  s|7  |*7**|1,000|  7
print(f"{i=} {'a'!r} {i != 2} {[1, 2][0:1]} {255:#x} {5:08b} {1 / 3:.2f}", rf"\n{i}")  #> i=7 'a' True [1] 0xff 00000101 0.33 \n7
print("%02d|%-3s|%3s|%+d|%x|%.1f|%d%%" % (i, "a", "b", 1, 255, 2.25, 3.9), "%(k)s" % {"k": 1}, -7 % 3)  #> 07|a  |  b|+1|ff|2.2|3% 1 2
print("{}-{:03d}-{k}".format(1, 2, k="z"), "{1}{0}".format("a", "b"))  #> 1-002-z ba
print("a" 'b' """c""", "\x41\101\u00e9\d\\", '"', "-5".zfill(4), "a".rjust(3, "."), "a".ljust(2) + "|")  #> abc AAé\d\ " -005 ..a a |
print(2 ** 3 ** 2, -2 ** 2, 2 ** -1, 3 * 2 ** 2 + 1, [2][0] ** abs(-2), math.floor(2.5) ** 2, 10 ** 20)  #> 512 -4 0.5 13 4 4 100000000000000000000
print(pow(3, -1, 8000), pow(2, 10, 1000), math.gcd(12, 18), math.isqrt(99), math.fmod(-7, 3), math.trunc(-2.5))  #> 2667 24 6 9 -1.0 -2
print(1 < i <= 7, 1 < 0 < 1 // 0, not 1 == 1 == 2, i is None, i is not None)  #> True False True False True
print(round(2.5), round(3.5), round(2.675, 2), round(1250, -2), divmod(-7, 2), int(-7 / 2), 8000 * 1000 / 1, hex(255), bin(5))  #> 2 4 2.67 1200 (-4, 1) -3 8000000.0 0xff 0b101
print(sum(n * n for n in range(4) if n), sum([True, True]), list(map(abs, [-1])), list(filter(None, [0, 2])), len({1, 1, 2}))  #> 14 2 [1] [2] 2


def scaled(n: int, by: "int" = 2, *rest, **named) -> int:
    return n * by


a = b = [3, 1, 2]
a.sort(); a.reverse(); a += [1]
n: int = 3
n **= 1 + 1
while n > 5: n -= 2
if 0 < n < 9: print(b, a.count(1), scaled(n, **{"by": 3}), sep=";")  #> [3, 2, 1, 1];2;15
for k in range(2):
    assert k < 2, 1 // 0
    if k: pass
    else: ...
if __name__ == "__main__":
    print(1 <
          2 <  # a comment
          3, 2 **
          2, "a"  # another
          "b")  #> True 4 ab
print(10.0 ** 308, math.pow(10, -300), math.log10(1e15), math.log(8, 2), math.exp(1) == math.e, math.gamma(6), math.hypot(3, 4))  #> 1e+308 1e-300 15.0 3.0 True 120.0 5.0
