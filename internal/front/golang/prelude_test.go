package golang_test

// prelude is what every generated program starts with.
const prelude = `package main

import "github.com/goshade/goshade/gpu"


type Inner struct {
	P uint32
	Q [2]int16
}

type Record struct {
	Inner
	W uint64
	B [4]uint8
	S int32
}

type IO struct {
	Out     []uint32 ` + "`gpu:\"binding=0\"`" + `
	Records []Record ` + "`gpu:\"binding=1\"`" + `
}

type integer interface {
	int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
}

func (io *IO) tick() uint32 { io.Out[1] = io.Out[1]*5 + 1; return io.Out[1] }

func see[T integer](io *IO, x T) { io.Out[0] = io.Out[0]*33 ^ uint32(x) ^ uint32(uint64(x)>>32) }

func (n *Inner) bump(by uint32) uint32 { n.P += by; n.Q[by%2]--; return n.P }

func (n Inner) sum() uint32 { n.P += uint32(n.Q[0]); return n.P + uint32(n.Q[1]) }

func at[T any](s []T, i uint32) *T { return &s[i%uint32(len(s))] }

type View struct {
	S []uint32
	N *Inner
	K int64
}

func newView(s []uint32, n Inner) *View { return &View{S: s, N: &n} }

func (v *View) advance(by uint32) uint32 {
	if v.K++; len(v.S) < 2 {
		return v.N.bump(by)
	}
	v.S = v.S[1:]
	return v.S[0]
}

func (v View) each(yield func(uint8, *uint32) bool) {
	for i := range min(len(v.S), 3) {
		if !yield(uint8(i), &v.S[i]) {
			v.N.P++
			return
		}
	}
}

func count[T integer](io *IO, n T) func(func(T) bool) {
	return func(yield func(T) bool) {
		for i := T(0); i < n && yield(i); i++ {
		}
		io.tick()
	}
}

func twice(f func(uint32) uint32) func(uint32) uint32 { return func(x uint32) uint32 { return f(f(x) + 1) } }

func scratchIO() *IO { return &IO{[]uint32{3, 1, 4, 1 << 31, 5, 0x9e3779b9, 2, 0xff80, 23: 6}, make([]Record, 3)} }
`
