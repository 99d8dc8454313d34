package golang_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/gosource"
)

// wantError checks that the only error is on the line that has "//!", and holds the text.
func wantError(t *testing.T, source, text string) {
	t.Helper()
	before, _, _ := strings.Cut(source, "//!")
	line := 1 + strings.Count(before, "\n")
	_, err := gosource.Compile(t.Context(), "shader.go", shader(source), nil)
	refusal, ok := errors.AsType[*goshade.Error](err)
	if !ok || len(refusal.Diagnostics) != 1 || refusal.Diagnostics[0].Line != line || !strings.Contains(err.Error(), text) {
		t.Errorf("%s\nwant one error on line %d with %q, got:\n%v", source, line, text, err)
	}
}

const inKernel = `package main
import ("math"; "math/bits"; "github.com/goshade/goshade/gpu")
var _, _ = math.Pi, bits.UintSize
type IO struct {
	Out   []uint32 'gpu:"binding=0"'
	In    []uint32 'gpu:"binding=1,readonly"'
	Count uint32   'gpu:"uniform,binding=2"'
	Push  uint32   'gpu:"push"'
	Sink  []uint32 'gpu:"binding=3,writeonly"'
	Spec  uint32   'gpu:"spec=0"'
	Cube  gpu.SamplerCube 'gpu:"binding=4"'
}
func clear32(s []uint32) { clear(s) }
type holder struct{ s []uint32 }
var table = [2]uint32{1, 2}
var changing uint32
var list = []uint32{1}
func host() { changing++; _ = map[string]chan int{} }
func fill(s []uint32) { s[0] = 1 }
func missing() uint32
//gpu:compute size=1
func K(c gpu.Compute, io *IO) {
	x, y := io.In[0], io.In[1]
	_, _ = &x, &y
`

func TestStatementsOutsideTheSubsetAreRefused(t *testing.T) {
	for _, row := range [][2]string{
		{`m := map[int]int{}; m[0] = 1`, "maps need allocation"},
		{`var ch chan int; _ = ch`, "no channels"},
		{`select {}`, "no channels"},
		{`var i any = x; _ = i`, "use a type parameter"},
		{`switch any(x).(type) {}`, "type switch"},
		{`_ = any(x).(uint32)`, "interfaces"},
		{`_ = complex(float32(x), 1)`, "use gpu.Vec2"},
		{`go fill(io.Out)`, "no goroutines"},
		{`defer fill(io.Out)`, "defer"},
		{`goto end; end:`, "labelled break"},
		{`_ = make([]uint32, x)`, "make needs allocation"},
		{`_ = append(io.Out, 1)`, "append needs allocation"},
		{`println(x)`, "natively"},
		{`recover()`, "cannot use recover"},
		{`p := &x; if y > 0 { p = &y }; *p = 1`, "refer to x or to y"},
		{`s := io.In; for range 2 { s = io.Out }; _ = s`, "refer to In or to Out"},
		{`v := gpu.Vec2{}; p := &v.X; if y > 0 { p = &v.Y }; *p = 1`, "another part"},
		{`var p *uint32; if x > 0 { p = &x } else { p = &y }; *p = 1`, "refer to x or to y"},
		{`x = c.Lane`, "vulkan1.1"},
		{`io.Out = io.In`, "cannot be replaced"},
		{`io.In[0] = 1`, "tagged readonly"},
		{`gpu.AtomicAdd(&io.In[0], 1)`, "tagged readonly"},
		{`gpu.AtomicAdd(&x, 1)`, "buffers and shared memory"},
		{`gpu.AtomicLoad(&x)`, "buffers and shared memory"},
		{`io.Count++`, "uniform buffer"},
		{`io.Push = 1`, "cannot change a push constant"},
		{`io.Spec = 1`, "specialization constant"},
		{`c.Global.X = 1`, "is an input"},
		{`x = changing`, "it is changed here"},
		{`p := &table[0]; *p = 1`, "package-level variable"},
		{`s := list; s[0] = x`, "package-level variable"},
		{`f := fill; if x > 0 { f = clear32 }; f(io.Out)`, "f would be fill or clear32, and a device cannot choose a function value at run time; call each"},
		{`[]func([]uint32){fill, clear32}[x](io.Out)`, "cannot choose a function value at run time"},
		{`f := func() {}; for range x { g := f; f = func() { g() } }`, "cannot choose a function value at run time"},
		{`var f func(); f()`, "is nil here"},
		{`var f func(uint32); f = func(n uint32) { f(n) }; f(x)`, "recursion"},
		{`var p *uint32; *p = 1`, "is nil here"},
		{`var p *uint32; for i := range io.Out { if p == nil { p = &io.Out[i] } }`, "would depend on the turn of a loop"},
		{`var p *uint32; for i := range x { if i == y { p = &i } }; _ = p`, "would outlive its turn"},
		{`var p *uint32; for i := x; i < 9; i++ { if i == y { p = &i } }; _ = p`, "would outlive its turn"},
		{`p := new(uint32); for range x { p = new(*p) }`, "cannot choose between pointers"},
		{`h := holder{io.In}; if x > 0 { h.s = io.Out }`, "h.s would refer to In or to Out"},
		{`h := [2]holder{{io.Out}, {io.Out[1:]}}; h[x].s = nil`, "use a constant index"},
		{`h := [2]holder{{io.Out}, {io.Out[1:]}}; _ = &h[x]`, "cannot point into"},
		{`h := []holder{{io.Out}, {io.Out[1:]}}; _ = h[x:]`, "bounds must be constants"},
		{`func() *holder { h := &holder{io.In}; if x > 0 { return h }; h.s = io.Out; return h }()`, "would refer to In or to Out"},
		{`var p *holder; switch { default: h := &holder{io.In}; if p = h; x > 0 { break }; h.s = io.Out }; _ = p`, "would refer to In or to Out"},
		{`func() *[]*holder { h, s := holder{io.In}, []*holder{nil}; if x > 0 { return &s }; s[0] = &h; if y > 0 { return &s }; h.s = io.Out; return &s }()`, "would refer to In or to Out"},
		{`func() *holder { for h := range func(yield func(*holder) bool) { h := holder{io.In}; if !yield(&h) { return }; h.s = io.Out } { return h }; return nil }()`, "would refer to In or to Out"},
		{`s := "a"; s += "b"`, "joining strings"},
		{`_ = string(rune(x))`, "making a string"},
		{`_ = []byte("abc"[x:])`, "needs allocation"},
		{`copy(io.In, io.Out)`, "tagged readonly"},
		{`clear(io.In)`, "tagged readonly"},
		{`x = io.Sink[0]`, "tagged writeonly"},
		{`io.Sink[0]++`, "tagged writeonly"},
		{`gpu.AtomicLoad(&io.Count)`, "buffers and shared memory"},
		{`_ = gpu.Clamp(float64(x), 0, 1)`, "does not satisfy gpu.Number, which is a 32-bit number"},
		{`_ = gpu.Sampler2D(io.Cube)`, "cannot convert gpu.SamplerCube to gpu.Sampler2D"},
		{`_ = (*gpu.TextureCube)(&io.Cube)`, "cannot convert *gpu.SamplerCube to *gpu.TextureCube"},
		{`_ = gpu.Compute{}`, "only the host can"},
		{`_ = math.Sin(float64(x))`, "use gpu.Sin"},
		{`_ = math.Gamma(float64(x))`, "no float64 form of math.Gamma"},
		{`_ = bits.Rem64(0, 1, 2)`, "not available"},
		{`_ = gpu.DFdx(float32(x))`, "only a fragment shader"},
		{`_ = gpu.SubgroupAdd(x)`, "vulkan1.1"},
		{`_ = gpu.NewImage2D(1, 1)`, "native code"},
		{`n := 1 << 40; _ = n`, "32 bits on a device"},
		{`var a [1 << 30]byte; _ = a`, "use a slice of a buffer"},
		{`x = missing()`, "link a library"},
		{`x = "text"`, "cannot use"},
		{`x = 08`, "invalid digit"},
	} {
		wantError(t, inKernel+row[0]+" //!\n}", row[1])
	}
}

func TestErrorsShowTheChainOfCalls(t *testing.T) {
	kernel := "\n//gpu:compute size=1\nfunc K(c gpu.Compute) { var x, y uint32; outer(&x, &y) }\nfunc outer(x, y *uint32) { inner(x, y) }"
	for _, row := range [][2]string{
		{`func inner(x, y *uint32) { _ = make(chan int) } //!`, "K -> outer -> inner"},
		{`func inner(x, y *uint32) { grow(func() {}) }; func grow(f func()) { grow(func() { f() }) } //!`, "recursion (grow"},
		{`func inner(x, y *uint32) { outer(y, x) } //!`, "recursion (outer -> inner -> outer)"},
		{"func inner(x, y *uint32) *uint32 { if *x > 0 { return x }\nreturn y } //!", "refer to x or to y"},
		{"\n//gpu:instruction OpBitCont //!\nfunc inner(x, y *uint32)", "did you mean"},
		{"\n//gpu:instruction OpStore x //!\nfunc inner(x, y *uint32)", "ends before"},
		{"\n//gpu:instruction OpStore x z //!\nfunc inner(x, y *uint32)", "z is not a parameter"},
	} {
		wantError(t, row[0]+kernel, row[1])
	}
}

func TestBadResourcesAreRefused(t *testing.T) {
	for _, row := range [][2]string{
		{"A *uint32 'gpu:\"binding=1\"'\nB gpu.Sampler2D 'gpu:\"set=0,binding=1\"'", "A and B both have set 0, binding 1"},
		{"A bool 'gpu:\"spec=1\"'\nB int32 'gpu:\"spec=1\"'", "both have the constant id 1"},
		{`A []uint32`, "needs a tag"},
		{`A []uint32 'gpu:"bindng=0"'`, "did you mean"},
		{`A []uint32 'gpu:"binding=x"'`, "whole number"},
		{`A []int 'gpu:"binding=0"'`, "64 bits on the host"},
		{`A *struct{ B bool } 'gpu:"binding=0"'`, "use uint32"},
		{`A []gpu.Vec3 'gpu:"binding=0"'`, "12 bytes apart in Go, but std430 needs 16"},
		{`A gpu.Mat3 'gpu:"push"'`, "or tag A `scalar`"},
		{`A [4]float32 'gpu:"uniform,binding=0"'`, "std140 needs 16"},
		{`A *struct{ X float32; V gpu.Vec4 } 'gpu:"binding=0"'`, "add the padding `_ [12]byte` before it"},
		{`A []struct{ V gpu.Vec4; X float32 } 'gpu:"binding=0"'`, "add the padding `_ [12]byte` at the end"},
		{`A struct{ S struct{ X float32 }; Y float32 } 'gpu:"uniform,binding=0"'`, "needs it at 16"},
		{`A []uint32 'gpu:"uniform,binding=0"'`, "only a storage buffer"},
		{`A [][]uint32 'gpu:"binding=0"'`, "which a buffer cannot"},
		{`A map[int]int 'gpu:"binding=0"'`, "maps"},
		{`A []string 'gpu:"binding=0"'`, "has a string"},
		{`A func() 'gpu:"binding=0"'`, "which a buffer cannot"},
		{`A gpu.Vec2 'gpu:"spec=0"'`, "a number or a bool"},
		{`A uint8 'gpu:"spec=0,default=300"'`, "not a constant of type uint8"},
		{`A gpu.Image2D 'gpu:"binding=0"'`, "format="},
		{`A gpu.UImage2D 'gpu:"binding=0,format=rgba8"'`, "rgba8ui"},
	} {
		wantError(t, "type IO struct {\n"+row[0]+" //!\n}\n//gpu:compute size=1\nfunc K(gpu.Compute, *IO) {}", row[1])
	}
}

func TestBadEntryPointsAreRefused(t *testing.T) {
	const vertex = "\n//gpu:vertex\nfunc V(gpu.Vertex, *struct{ U float32 'gpu:\"uniform,binding=0\"' }) (p gpu.Vec4, uv gpu.Vec2) { return }\n//gpu:fragment\n"
	for _, row := range [][2]string{
		{"func K(gpu.Compute) {} //!", "there is no entry point"},
		{"\n//gpu:comptue size=1 //!\nfunc K(gpu.Compute) {}", "did you mean"},
		{"\n//gpu:compute size=1 //!\n\nfunc K(gpu.Compute) {}", "directly above a function"},
		{"\n//gpu:compute //!\nfunc K(gpu.Compute) {}", "workgroup size"},
		{"\n//gpu:compute size=4,0 //!\nfunc K(gpu.Compute) {}", "workgroup size"},
		{"\n//gpu:compute size=1\nfunc K(gpu.Vertex) {} //!", "must be a gpu.Compute"},
		{"\n//gpu:compute size=1\nfunc K(c gpu.Compute, out []uint32) {} //!", "pointer to a struct"},
		{"\n//gpu:compute size=1\nfunc K(gpu.Compute) int32 { return 0 } //!", "no results"},
		{"\n//gpu:compute size=1\nfunc K(c gpu.Compute, io *struct{}, shared [2]int32) {} //!", "shared memory"},
		{"\n//gpu:compute size=1\nfunc K[T any](gpu.Compute) {} //!", "plain function"},
		{vertex + "func F(f gpu.Fragment, uv gpu.Vec3) {} //!", "F reads uv from location 0 as gpu.Vec3, but V writes gpu.Vec2 there"},
		{vertex + "func F(f gpu.Fragment, uv gpu.Vec2, fog float32) {} //!", "F reads fog from location 1, where V has no output"},
		{vertex + "func F(f gpu.Fragment, r *struct{ S gpu.Sampler2D 'gpu:\"binding=0\"' }) {} //!", "is a sampler2D in F, but a uniform buffer in V"},
		{"\n//gpu:vertex\nfunc V(gpu.Vertex) (x float32) { return } //!", "the position"},
		{"\n//gpu:fragment\nfunc F(f gpu.Fragment, in bool) {} //!", "cannot have the type bool"},
		{"type In struct { A gpu.Mat2\nB float32 'gpu:\"location=1\"' } //!\n//gpu:fragment\nfunc F(f gpu.Fragment, in In) {}", "both have location 1"},
		{"type Out struct { A float32 'gpu:\"builtin=Depth\"' } //!\n//gpu:fragment\nfunc F(gpu.Fragment) (o Out) { return }", "no built-in variable"},
	} {
		wantError(t, row[0], row[1])
	}
}

func FuzzCompile(f *testing.F) {
	f.Add(string(shader(inKernel + "fill(io.Out[x:]); for i := range table { switch { case x > 1: break; default: y += table[i] } } }")))
	f.Add(prelude + generateKernel(1))
	f.Fuzz(func(t *testing.T, source string) {
		t.Setenv("PATH", "") // no go command is to look for made-up imports
		if _, err := gosource.Compile(t.Context(), "shader.go", []byte(source), nil); errors.Is(err, goshade.ErrInternal) {
			t.Fatal(err)
		}
	})
}
