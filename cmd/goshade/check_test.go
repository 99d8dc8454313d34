package main

import (
	"strings"
	"testing"
)

func TestAHeaderIsCheckedAlone(t *testing.T) {
	inFolder(t, map[string]string{
		"light.glsl":   "float falloff(float d);\nfloat edge(float d) { return fwidth(falloff(d)); }\n",
		"kernel.h":     "shared uint total;\nvoid add() { atomicAdd(total, gl_LocalInvocationIndex); barrier(); }\n",
		"wrong.glsl":   "shared uint total;\nvoid add() { total = 1.5; }\n",
		"unknown.glsl": "#version 450\nvoid main() {}\n",
		"empty.frag":   "#version 450\n",
	})
	succeed(t, "check", "light.glsl", "kernel.h")
	succeed(t, "check", "-fshader-stage=frag", "light.glsl")
	refuse(t, "wrong.glsl:2:22: error: cannot convert", "check", "wrong.glsl")
	refuse(t, "light.glsl:2:30: error: 'fwidth(float)'", "check", "-fshader-stage=vert", "light.glsl")
	refuse(t, "stage is unknown", "check", "unknown.glsl")
	refuse(t, "no entry point", "check", "empty.frag")
	refuse(t, "#version", "compile", "light.glsl")
}

func TestOneErrorDoesNotHideAnother(t *testing.T) {
	const start, wrong = "#version 450\n#define F(a) a\n", "int i = 1.5;\n"
	for source, count := range map[string]int{
		"#include \"none.h\"\n" + wrong:                               2,
		"#include \"none\n" + wrong:                                   2,
		"#include \"none.h\"\nvoid f() { a; b; c; d; e; }\n" + wrong:  5,
		"int j = F(1, 2);\n" + wrong:                                  2,
		"#if 1\n" + wrong:                                             2,
		wrong + "/* never closed":                                     2,
		"float f() {\n" + wrong:                                       2,
		"float f() {\n" + wrong + "if (i > 0) { return F(sin(float(i": 3,
	} {
		inFolder(t, map[string]string{"a.frag": start + source})
		got := invoke("", "check", "a.frag").stderr
		if strings.Count(got, "error:") != count || !strings.Contains(got, "cannot convert float to int") {
			t.Errorf("%q: want %d errors, got\n%s", source, count, got)
		}
	}
}
