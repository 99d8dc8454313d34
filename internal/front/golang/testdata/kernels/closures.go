package kernels

import "github.com/goshade/goshade/gpu"

func total(n int, f func(int) uint32) (sum uint32) {
	for i := range n {
		sum += f(i)
	}
	return sum
}

func cube(i int) uint32 { return uint32(i * i * i) }

func ticker(start uint32) (next func() uint32, reset func()) {
	n := start
	return func() uint32 { n++; return n }, func() { n = start }
}

func adder(by uint32) func(uint32) uint32 { return func(x uint32) uint32 { return x + by } }

func compose[A, B, C any](f func(A) B, g func(B) C) func(A) C { return func(x A) C { return g(f(x)) } }

type transform func(uint32) uint32

func (t transform) twice(x uint32) uint32 { return t(t(x)) }

type settings struct {
	scale   uint32
	onValue func(uint32)
}

func withScale(n uint32) func(*settings) { return func(s *settings) { s.scale = n } }

func configure(x uint32, options ...func(*settings)) uint32 {
	s := settings{scale: 1}
	for _, option := range options {
		option(&s)
	}
	if s.onValue != nil {
		s.onValue(x)
	}
	return x * s.scale
}

func sharedResult() (n uint32, peek func() uint32) { return 7, func() uint32 { return n } }

//gpu:compute size=1
func Closures(c gpu.Compute, io *IO) {
	calls := io.In[0]
	counted := func(i int) uint32 { calls++; return calls * uint32(i) }
	io.put(total(4, counted), total(5, cube))
	io.put(calls)
	io.put(total(3, func(i int) uint32 { return total(i+2, func(j int) uint32 { return uint32(i*10+j) + calls }) }))

	a, resetA := ticker(io.In[5])
	b, _ := ticker(io.In[9])
	io.put(a(), a(), b())
	resetA()
	io.put(a(), b())

	add := adder(1)
	if io.In[1] == 1 {
		add = adder(io.In[20])
	}
	io.put(add(2), transform(add).twice(3), compose(cube, compose(add, adder(7)))(2))
	io.putFloats(compose(gpu.Sqrt[float32], gpu.Splat[gpu.Vec2])(float32(io.In[16])).Y)

	k := counter{io.In[2]}
	next, peek, unbound, put := k.next, k.peek, (*counter).next, io.put
	put(next(), next(), peek(), unbound(&k))
	put()

	io.put(configure(3), configure(3, withScale(io.In[4]), func(s *settings) { s.onValue = func(x uint32) { io.put(x + s.scale) } }))
	for i, f := range [...]func(uint32) uint32{add, population, func(x uint32) uint32 { return ^x }} {
		if uint32(i) == io.In[1] {
			continue
		}
		io.put(f(13))
	}
	for i := 0; i < 6; i++ {
		func() { i++ }()
		io.put(uint32(i))
	}
	n, peekResult := sharedResult()
	io.put(n, peekResult(), func(values ...uint32) uint32 { return uint32(len(values)) }(1, 2))
	twice := transform.twice // the receivers are only assignable to their types
	io.put(transform.twice(add, 1), twice(add, 2), (*link).valueOr(nil, 3))
	wait := c.Barrier
	wait()
}

func upTo(limit uint32, cleanUp func()) func(func(uint32) bool) {
	return func(yield func(uint32) bool) {
		for n := range limit {
			if !yield(n) {
				break
			}
		}
		cleanUp()
	}
}

func filtered[T any](all func(func(T) bool), keep func(T) bool) func(func(T) bool) {
	return func(yield func(T) bool) {
		for v := range all {
			if keep(v) && !yield(v) {
				return
			}
		}
	}
}

func (g *grid) corners(yield func(int, *uint32) bool) {
	_ = yield(0, &g.cells[0][0]) && yield(1, &g.cells[0][3]) && yield(2, &g.cells[2][0])
}

func firstProduct(io *IO, above uint32) (x, y uint32) {
	for x := range upTo(io.In[9], func() { io.put(77) }) {
		for y := range upTo(x, func() { y += 100 }) {
			if x*y > above {
				return x, y
			}
		}
	}
	return 0, 0
}

//gpu:compute size=1
func Iterators(c gpu.Compute, io *IO) {
	ended := uint32(0)
	numbers := upTo(io.In[9], func() { ended++ })
	for n := range filtered(numbers, func(n uint32) bool { return n%3 != 0 }) {
		if n == 2 {
			continue
		} else if n > 5 {
			break
		}
		io.put(n)
	}
outer:
	for i := range 4 {
		for a := range numbers {
			for b := range numbers {
				switch {
				case b > a:
					continue outer
				case a+uint32(i) == 3:
					break outer
				case b == 0:
					break
				}
				io.put(a*10 + b)
			}
		}
	}
	io.put(ended)

	var g grid
	for i, corner := range g.corners {
		*corner = uint32(i + 1)
	}
	var last int
	for last = range g.corners {
		if uint32(last) == io.In[1] {
			break
		}
	}
	for range g.corners {
		last += 10
	}
	io.put(g.cells[0][3], g.cells[2][0], uint32(last))
	io.put(firstProduct(io, 11))
	io.put(firstProduct(io, 999))

	var absent *grid
	for i := range absent.cells { // which is not evaluated
		for j := range g.cells[:io.In[0]][0] {
			io.put(uint32(i + j))
		}
	}
	for range [1]uint32{func() uint32 { ended = 50; return 0 }()} {
		io.put(ended)
	}
}
