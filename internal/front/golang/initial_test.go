package golang_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/gosource"
	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/run"
)

// readsTable completes declarations with a kernel that reads t[1]. The function host stands for code that cannot be run at compile time.
func readsTable(declarations string) string {
	return "type IO struct { Out []uint32 'gpu:\"binding=0\"' }\nfunc host(...any) uint32\n" + declarations +
		"\n//gpu:compute size=1\nfunc K(c gpu.Compute, io *IO) { io.Out[0] = uint32(t[1]) } //!"
}

func TestVariablesHaveTheValuesThatInitializationLeaves(t *testing.T) {
	for _, declarations := range []string{
		`var t [2]uint32; func setup() { copy(t[:], []uint32{5, 6}) }; func init() { setup() }`,
		`var t = []uint32{1, 2}; var p = &t[1]; func init() { *p *= 3 }`,
		`var t = [2]uint32{1, n}; var n = count(); var calls uint32; func count() uint32 { calls += 6; return calls }`,
		`var t [2]uint32; var _ = set(); func set() bool { t[1] = 6; return true }`,
		`var t = "\x05\x06"`,
		`type padded struct{ a, _ int }; var t [2]uint32; func init() { if (padded{1, 2}) == (padded{1, 3}) { t[1] = 6 } }`,
		`var t, hosts = [2]uint32{5, 6}, host(); func init() { host(t[0]); println(t[1]) }`,
		`var t = [2]uint32{5, 6}; var index = map[uint32]bool{t[0]: true}`,
		`var t = [2]uint32{5, 6}; func main() { own := t; own[1]++; host(own[:], t) }`,
		`var t = []uint32{5, 6}; func at(s []uint32) *uint32 { return &s[0] }; func main() { var own [1]uint32; *at(own[:]) = *at(t) }`,
		`var t = []uint32{5, 6}; type view struct{ s []uint32; n int }; func main() { v := &view{s: t}; v.n++; for _, x := range v.s { host(x) } }`,
	} {
		result := execute(t, run.CPU(), run.Job{Module: compile(t, readsTable(declarations), nil), Bind: map[string]any{"Out": []uint32{0}}})
		if got := read[[]uint32](t, result, "Out")[0]; got != 6 {
			t.Errorf("%s: got %d, want 6", declarations, got)
		}
	}
}

func TestVariablesThatTheHostMayChangeAreRefused(t *testing.T) {
	for _, declarations := range []string{
		`var t [2]uint32; func main() { t[1] = 6 }`,
		`var t [2]uint32; func main() { p := &t; p[1] = 6 }`,
		`var t [2]uint32; func main() { copy(t[:], []uint32{5, 6}) }`,
		`var t = []uint32{1, 2}; func main() { t[1]++ }`,
		`var t = []uint32{1, 2}; func main() { _ = append(t[:1], 6) }`,
		`var t [2]uint32; func fill[T any](s []T, x T) { s[1] = x }; func main() { fill(t[:], 6) }`,
		`var t [2]uint32; func get() *uint32 { return &t[1] }; func main() { *get() = 6 }`,
		`var t [2]uint32; func main() { f := func(p *uint32) { *p = 6 }; f(&t[1]) }`,
		`var t [2]uint32; func main() { host(t[:]) }`,
		`var t [2]uint32; var view = t[1:]; func main() { view[0] = 6 }`,
		`var t [2]uint32; var set func(); func init() { set = func() { t[1] = 6 } }`,
		`var t [2]uint32; func setter(s []uint32) func() { return func() { s[1] = 6 } }; var set = setter(t[:])`,
		`type pair [2]uint32; var t pair; func (p *pair) set() { p[1] = 6 }; func main() { t.set() }`,
		`type pair [2]uint32; var t pair; func (p *pair) set() { p[1] = 6 }; var set = t.set`,
		`var t [2]uint32; func setup() { t[1] = 6 }; func init() { setup() }; func main() { setup() }`,
		`var t [2]uint32; type box struct{ s []uint32 }; func main() { b := new(box); c := b; b.s = t[:]; c.s[1] = 6 }`,
		`var t [2]uint32; func each(yield func(*uint32) bool) { yield(&t[1]) }; func main() { for p := range each { *p = 6 } }`,
	} {
		wantError(t, readsTable(declarations), "t is a package-level variable that changes")
	}
}

func TestVariablesThatCannotBeWorkedOutAreRefused(t *testing.T) {
	for _, row := range [][2]string{
		{`var t = [2]uint32{1, host()}`, "this call cannot be made at compile time"},
		{`var t [2]uint32; func init() { host(&t) }`, "this call cannot be made at compile time"},
		{`var t [2]uint32; func init() { if host() > 0 { t[1] = 6 } }`, "this call cannot be made at compile time"},
		{`var n = host(); var t = [2]uint32{1, n}`, "this call cannot be made at compile time"},
		{`var t [2]uint32; func init() { go func() { t[1] = 6 }() }`, "this cannot be run at compile time"},
		{`var t = [2]uint32{1, map[int]uint32{}[0]}`, "at compile time"},
		{`var n int; var t = [2]int{1, 1 / n}`, "this panics: integer divide by zero"},
		{`var t = make([]uint32, 1<<40)`, "steps"},
		{`var t = [2]uint32{f()}; func f() uint32 { return f() }`, "nested more than"},
		{`var n = 1 << 20; var t = [2]int{1, n * n}`, "overflows int"},
		{`var t = func() (t [70000]uint32) { t[1] = 1; return }()`, "use a buffer"},
		{"//go:embed table.bin\nvar t string", "only the go command embeds files"},
	} {
		wantError(t, readsTable(row[0]), row[1])
	}
}

func TestWritesInCallbacksOfSlicesAreFound(t *testing.T) {
	testenv.Tool(t, "go")
	const header = `package main; import ("slices"; "github.com/goshade/goshade/gpu"); `
	wantError(t, header+readsTable(`var t [2]uint32; func main() { slices.ContainsFunc([]*uint32{&t[1]}, func(p *uint32) bool { *p = 6; return true }) }`), "that changes")
	compile(t, header+readsTable(`var t [2]uint32; func main() { slices.ContainsFunc(t[:], func(x uint32) bool { return x > 0 }); func(p *uint32) { *p = 6 }(new(uint32)) }`), nil)
}

func TestInitializationDoesNotMixWordSizes(t *testing.T) {
	const header = `package main; import ("math/bits"; "github.com/goshade/goshade/gpu"); `
	for _, declarations := range []string{
		`var n = 1; var t = [2]uint{0, bits.Reverse(1) >> (bits.UintSize - n)}`,
		`const (_ = last - iota; shift); const last = bits.UintSize; var t = [2]uint{0, bits.Reverse(1) >> shift}`,
	} {
		wantError(t, header+readsTable(declarations), "depends on bits.UintSize")
	}
	compile(t, header+readsTable(`const size, one = bits.UintSize, 1; var t = [2]int{0, bits.Len(one)}`), nil)
}

func TestSlicesFunctionsThatTheManualListsWork(t *testing.T) {
	testenv.Tool(t, "go")
	module := compile(t, `package main
import ("cmp"; "iter"; "slices"; "github.com/goshade/goshade/gpu")
type IO struct { Out []int32 'gpu:"binding=0"'; In []int32 'gpu:"binding=1"' }
var sorted = slices.Sorted(slices.Values([]int32{3, 1, 2}))
func odd(x int32) bool { return x&1 == 1 }
func sum(all iter.Seq[int32]) (n int32) { for x := range all { n += x }; return }
func number(b bool) int { if b { return 1 }; return 0 }
//gpu:compute size=1
func K(c gpu.Compute, io *IO) {
	s := io.In
	at, _ := slices.BinarySearch(s, 5)
	by, _ := slices.BinarySearchFunc(s, 8, cmp.Compare)
	for i, n := range [...]int{
		at, by, slices.Index(s, 5), slices.IndexFunc(s, odd), slices.Compare(s, sorted), slices.CompareFunc(s, s, cmp.Compare), len(slices.Clip(s)),
		number(slices.Contains(s, 4) || !slices.ContainsFunc(s, odd)), number(slices.Equal(s, s) && slices.EqualFunc(s, s, cmp.Less)),
		number(slices.IsSorted(s) && slices.IsSortedFunc(s, cmp.Compare)),
		int(slices.Max(s) + slices.MinFunc(s, cmp.Compare) + slices.Min(s) + slices.MaxFunc(sorted, cmp.Compare)), int(sum(slices.Values(s))),
	} {
		io.Out[i] = int32(n)
	}
	for i, x := range slices.Backward(s) { io.Out[12] = io.Out[12]*10 + x - int32(i) }
	for i := range slices.All(s) { io.Out[13] += int32(i) }
	for part := range slices.Chunk(s, 3) { io.Out[14] += part[0] }
	s = slices.DeleteFunc(slices.CompactFunc(slices.Compact(s), func(a, b int32) bool { return a == b+1 }), func(x int32) bool { return x == 2 })
	slices.Reverse(s)
}`, nil)
	result := execute(t, run.CPU(), run.Job{Module: module, Bind: map[string]any{"Out": make([]int32, 15), "In": []int32{2, 5, 5, 8}}})
	wantEqual(t, read[[]int32](t, result, "Out"), "[1 3 1 1 1 0 4 0 0 1 15 20 5342 6 10]")
	wantEqual(t, read[[]int32](t, result, "In"), "[8 5 0 0]")
}

func TestSlicesAreSortedWithoutRecursion(t *testing.T) {
	testenv.Tool(t, "go")
	module := compile(t, `package main
import ("slices"; "github.com/goshade/goshade/gpu")
type IO struct { A []int32 'gpu:"binding=0"' }
//gpu:compute size=1
func K(c gpu.Compute, io *IO) {
	slices.Sort(io.A[:40])
	slices.SortFunc(io.A[40:45], func(a, b int32) int { return int(b - a) })
	slices.SortStableFunc(io.A[45:], func(a, b int32) int { return int(a%3 - b%3) })
	io.A[0] = int32(len(slices.Delete(io.A[1:9], 2, 5)))
}`, nil)
	want := make([]int32, 70)
	for i := range want {
		want[i] = int32(i * i * 37 % 101)
	}
	result := execute(t, run.CPU(), run.Job{Module: module, Bind: map[string]any{"A": slices.Clone(want)}})
	slices.Sort(want[:40])
	slices.SortFunc(want[40:45], func(a, b int32) int { return int(b - a) })
	slices.SortStableFunc(want[45:], func(a, b int32) int { return int(a%3 - b%3) })
	want[0] = int32(len(slices.Delete(want[1:9], 2, 5)))
	wantEqual(t, read[[]int32](t, result, "A"), fmt.Sprint(want))
}

// cancelLater ends at its nth poll.
type cancelLater struct {
	context.Context
	polls *int
}

func (c cancelLater) Err() error {
	if *c.polls--; *c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestLongWorkLooksAtItsContext(t *testing.T) {
	for _, source := range []string{
		readsTable(`var t = func() (t [2]uint32) { for {} }()`),
		"\n//gpu:compute size=1\nfunc K(c gpu.Compute) { x := 0\n" + strings.Repeat("x++\n", 8000) + "}",
	} {
		_, err := gosource.Compile(cancelLater{t.Context(), new(20)}, "shader.go", shader(source), nil)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}
