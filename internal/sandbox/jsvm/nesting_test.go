package jsvm

import (
	"strings"
	"testing"
)

func TestChainsAreBoundedBeforeParsing(t *testing.T) {
	const most = 50
	for _, link := range []string{"(", "if (a) b(); else ", "if (a) {b} else\n", "if (a) b\nelse /* c */ ", "if (a)\n", "for (;;) ", "do ", "a ? b : ",
		"a ? `b` : ", "x => ", "async x => ", "(x) => ", "a = ", "!", "- ", "new ", "typeof ", "a: ", "2 ** ", "class A extends "} {
		if _, err := checkNesting(strings.Repeat(link, most+1), most, most); err == nil {
			t.Errorf("a chain of %q passed", link)
		} else if _, err := checkNesting(strings.Repeat(link, most/4), most, most); err != nil {
			t.Errorf("a short chain of %q: %v", link, err)
		}
	}
	for _, item := range []string{"a = -1;", "a = b ? 1 : 2\n", "f(a = 1)\n", "if (a) b(); else c();", "if (a) {} else {}\n", "for (;;) {}\n", "function f() {}\n",
		"case -1: ", "a: -1, ", "'(((' // (((\n", "new A\n", "do {} while (a);"} {
		if _, err := checkNesting(strings.Repeat(item, 10*most), most, most); err != nil {
			t.Errorf("a series of %q: %v", item, err)
		}
	}
}

func FuzzCheckNesting(f *testing.F) {
	f.Add("if (a) { b = `${[c]}` } else /* ( */ d\n))")
	f.Fuzz(func(t *testing.T, source string) {
		if _, err := checkNesting(source, len(source), len(source)); err != nil {
			t.Error(err)
		}
	})
}
