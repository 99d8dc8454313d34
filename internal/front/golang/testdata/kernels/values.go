package kernels

import "github.com/goshade/goshade/gpu"

type counter struct{ n uint32 }

func (c *counter) next() uint32 { c.n++; return c.n }
func (c counter) peek() uint32  { c.n += 100; return c.n }

func pair(c *counter) (a, b uint32) { return c.next(), c.next() }

func swapped(a, b uint32) (x, y uint32) {
	x, y = a, b
	return y, x
}

//gpu:compute size=1
func Order(c gpu.Compute, io *IO) {
	k := counter{io.In[0]}
	var a [8]uint32
	a[k.next()] = k.next() * 10
	a[k.next()], a[k.next()] = pair(&k)
	i := io.In[0]
	i, a[i] = 7, 9
	a[(&k).next()%8] += k.next()
	io.put(a[:]...)
	io.putBools(k.next() > 99 && k.next() > 0, k.next() > 0 || k.next() > 0, i < 8 && a[i] > 0 || k.next() > 0)
	io.put(swapped(pair(&k)))
	io.put(k.peek(), counter.peek(k), (*counter).next(&k), min(k.next(), k.next()))
	x, y := k.n, i
	x, z := y, x
	_, _ = k.next(), z
	io.put(x, y, z, k.n)
}

type (
	base struct {
		counter
		tags [2]uint32
	}
	item struct {
		base
		_     uint32
		none  struct{}
		flag  bool
		where gpu.Vec2
	}
	twin  base
	point struct{ X, Y float32 }
)

func change(a [3]uint32, it item) uint32 {
	a[0], it.tags[1] = 50, 60
	return a[0] + it.tags[1]
}

func triple(n uint32) [3]uint32 { return [...]uint32{2: n, 0: n + 1} }

//gpu:compute size=1
func Copies(c gpu.Compute, io *IO) {
	a, it := triple(io.In[5]), item{flag: true, where: gpu.Vec2(point{1, 2})}
	other := it
	other.tags[io.In[1]] = it.next()
	io.put(change(a, it), a[0], it.tags[1], other.tags[1], other.peek(), twin(it.base).n, triple(4)[io.In[2]])
	a = [3]uint32{a[2], a[0], a[1]}
	for i, v := range a {
		a[2] = 77
		io.put(uint32(i), v)
	}
	for _, v := range &a {
		a[2] = 88
		io.put(v)
	}
	var big, same [20][5]uint32
	big[io.In[19]][4] = 1
	io.putBools(it == other, it == it, big == same, big != [20][5]uint32{19: {4: 1}}, it.none == struct{}{}, point(it.where) == point{1, 2})
	for range 2 {
		var fresh item
		fresh.next()
		io.put(fresh.n)
	}
	var nothing [0]uint32
	for i := range nothing {
		io.put(nothing[i])
	}
}

type grid struct{ cells [3][4]uint32 }

func (g *grid) at(x, y uint32) *uint32 {
	if y > 2 {
		return &g.cells[2][x]
	}
	return &g.cells[y][x]
}

func addBoth(p, q *uint32) uint32 {
	*p += 1
	*q += 10
	return *p
}

func larger(s []uint32, i, j int) (p *uint32, first bool) {
	if p, first = &s[i], true; s[j] > s[i] {
		p, first = &s[j], false
	}
	return
}

//gpu:compute size=1
func Pointers(c gpu.Compute, io *IO) {
	var g, h grid
	var x, y uint32
	*g.at(io.In[1], 9) = 5
	*h.at(0, 0)++
	io.put(g.cells[2][1], h.cells[0][0], addBoth(&x, &x), addBoth(&x, &y), addBoth(g.at(1, 2), g.at(io.In[1], 2)), addBoth(&io.Out[900], &y))
	p := &g.cells[0][0]
	for i := range 4 {
		*p += 3
		p = &g.cells[i%3][i]
	}
	io.putBools(p == g.at(3, 0), p != g.at(2, 0), p == &x)
	p = &y
	*p++
	i := io.In[0]
	q := &g.cells[i][i]
	i++
	r, first := larger(io.In, 3, 8)
	k := &counter{n: 4}
	k.next()
	io.put(y, *q, *r, k.n, (*twin)(&base{tags: [2]uint32{1: 6}}).tags[i])
	io.putBools(first)
}

func sum(s []uint32) (total uint32) {
	for ; len(s) > 0; s = s[1:] {
		total += s[0]
	}
	return total
}

func halves(s []uint32) ([]uint32, []uint32) { return s[:len(s)/2], s[len(s)/2:] }

type words []uint32

func (w words) last() uint32 { return w[len(w)-1] }

//gpu:compute size=1
func Slices(c gpu.Compute, io *IO) {
	s := io.In[io.In[4]:20]
	left, right := halves(s[2:])
	io.put(sum(s), sum(left), sum(right), uint32(len(left)), uint32(cap(left)), left[:10][9], uint32(cap(s[1:2:5])), words(right).last())
	left, right = right, left
	local := [5]uint32{1, 2, 3, 4, 5}
	var view []uint32
	view = local[1:]
	view[uint8(io.In[2])] = 40
	for i, v := range view {
		view[3] = 9
		view = view[:4]
		io.put(uint32(i), v)
	}
	io.put(sum(local[:]), [2]uint32(left)[1], right[int64(io.In[1])], uint32(len(s[16:])))
	for _, io.Out[800] = range s {
	}
	resources := *io
	resources.put()
	resources.put(resources.In[5])
}

type (
	shape  interface{ area() float32 }
	square struct{ side float32 }
	unit   struct{}
	framed struct{ square }

	stack[T any] struct {
		items [4]T
		depth int
	}
)

func (s square) area() float32    { return s.side * s.side }
func (unit) area() float32        { return 1 }
func areaOf[S shape](s S) float32 { return s.area() }

func twiceArea[S shape](s S) float32 {
	type scaled struct{ inner S }
	return 2 * scaled{s}.inner.area()
}

func (s *stack[T]) push(v T) { s.items[s.depth] = v; s.depth++ }
func (s *stack[E]) pop() E   { s.depth--; return s.items[s.depth] }

func advance[T any, P interface {
	*T
	next() uint32
}]() uint32 {
	var zero T
	P(&zero).next()
	return P(&zero).next()
}

func largest[S ~[]E, E uint32 | float32](s S) (best E) {
	for _, v := range s {
		best = max(best, v/2+1)
	}
	return best
}

//gpu:compute size=1
func Generics(c gpu.Compute, io *IO) {
	s := square{float32(io.In[3])}
	io.putFloats(twiceArea(s), twiceArea(unit{}), twiceArea(framed{s}), areaOf(&s))
	var numbers stack[uint32]
	var stacks stack[stack[uint32]]
	numbers.push(4)
	stacks.push(numbers)
	numbers.push(5)
	inner := stacks.pop()
	floats := [...]float32{3, 7}
	io.put(numbers.pop(), inner.pop(), advance[counter](), advance[item](), largest(words(io.In[:8])))
	io.putFloats(largest(floats[:]))
}

type weekday uint8

const (
	monday weekday = iota + 1
	tuesday
)

var (
	primes       = [...]uint32{2, 3, 5, 7}
	axes         = [2]gpu.Vec3{gpu.V3(1, 0, 0), {Y: 1}}
	light        = gpu.Normalize(axes[0].Add(axes[1]))
	squares, top = makeSquares()
	unset        item
)

func makeSquares() (table [6]uint32, top uint32) {
	for i := range uint32(len(table)) {
		table[i] = i * i * primes[i%4]
	}
	return table, table[5]
}

//gpu:compute size=1
func Tables(c gpu.Compute, io *IO) {
	io.put(primes[io.In[3]], sum(primes[1:]), squares[io.In[4]], top, unset.n, uint32(tuesday), uint32(len("abc")))
	io.putFloats(light.X, axes[io.In[1]].Y)
}
