package kernels

import "github.com/goshade/goshade/gpu"

type matrix struct {
	data       []uint32
	rows, cols int
}

func (m matrix) at(row, col int) *uint32 { return &m.data[row*m.cols+col] }
func (m matrix) row(i int) []uint32      { return m.data[i*m.cols:][:m.cols] }

func (m matrix) multiply(a, b matrix) {
	for i := range a.rows {
		for j := range b.cols {
			for k, v := range a.row(i) {
				*m.at(i, j) += v * *b.at(k, j)
			}
		}
	}
}

type reader struct {
	rest  []uint32
	count *uint32
	last  [2]uint32
}

func newReader(s []uint32) *reader { return &reader{rest: s, count: new(uint32)} }

func (r *reader) read() (uint32, bool) {
	if len(r.rest) == 0 {
		return 0, false
	}
	v := r.rest[0]
	r.rest, r.last[*r.count%2] = r.rest[1:], v
	*r.count++
	return v, true
}

func (r *reader) refuse() { panic("never") }

type link struct {
	value uint32
	next  *link
}

func (l *link) valueOr(fallback uint32) uint32 {
	if l == nil {
		return fallback
	}
	return l.value
}

func search(s []uint32, wanted uint32) *uint32 {
	for i := range s {
		if s[i] == wanted {
			return &s[i]
		}
	}
	return nil
}

func drop(s *[]uint32, n int) { *s = (*s)[n:] }

//gpu:compute size=1
func Holders(c gpu.Compute, io *IO) {
	var product [6]uint32
	two := int(io.In[2])
	matrix{product[:], two, 3}.multiply(matrix{io.In[1:], two, 4}, matrix{data: io.In[9:], rows: 4, cols: 3})
	io.put(product[:]...)

	r := newReader(io.In[3:8])
	for v, ok := r.read(); ok; v, ok = r.read() {
		if io.put(v); v > 99 {
			r.refuse()
		}
	}
	copied := *r
	copied.last[0], copied.rest = 50, io.In[:2]
	*copied.count++
	io.put(*r.count, r.last[0], r.last[1], copied.last[0], uint32(len(r.rest)), uint32(len(copied.rest)))

	list := &link{1, &link{io.In[7], nil}}
	list.next.value++
	io.put(list.valueOr(9), list.next.valueOr(9), list.next.next.valueOr(9))
	io.putBools(*list == link{1, list.next}, *list == link{1, list}, list.next.next == nil, io.Out != nil)

	for _, wanted := range []uint32{5, 500} {
		found := search(io.In, wanted)
		if io.putBools(found == &io.In[5], found == search(io.In[6:], wanted)); found != nil {
			io.put(*found)
		}
	}
	for i := range io.In[3] {
		var part []uint32
		if i == 1 {
			part = io.In[4:7]
		}
		io.put(uint32(len(part)), sum(part), uint32(len(part[:0])))
		io.putBools(part == nil)
	}

	var rows [3][]uint32
	for i := range rows {
		rows[i] = io.In[i*4:][:i+1]
	}
	for i := range io.In[3] {
		io.put(sum(rows[i]))
	}
	rows[0], rows[2] = rows[2], product[:2]
	drop(&rows[0], two)
	for _, row := range rows[:] {
		io.put(sum(row))
	}
}

//gpu:compute size=1
func Builtins(c gpu.Compute, io *IO) {
	s := []uint32{1, io.In[2], 3, 5: 6, 7}
	io.put(uint32(copy(s[2:], s)), uint32(copy(s, s[io.In[4]:])), uint32(copy(s[6:], io.In[30:])), uint32(copy(s, []uint32(nil))))
	clear(s[1:io.In[3]])
	io.put(s...)
	for i := range io.In[3] { // each turn gets fresh memory
		p, made, literal, start := new(uint32), make([]gpu.UVec2, i, 4), []uint32{4, 5}, new(i+1)
		*p += i
		literal[0] += *start
		made = made[:len(made)+1]
		made[0].Y += 2
		io.put(*p, made[0].Y, uint32(len(made)), uint32(cap(made)), literal[0])
	}
	for _, k := range []*counter{{3}, {n: io.In[8]}} {
		io.put(k.next())
	}
	first, second := []*uint32{&s[0], &s[4]}, make([]*uint32, 3)
	io.put(uint32(copy(second, first)), *second[1])
}

const greeting = "héllo, \xff世界🙂\xe4\xb8"

type label struct {
	text string
	id   uint32
}

func spell(n uint32) string {
	if n%2 == 0 {
		return "even"
	}
	return greeting[1:6]
}

//gpu:compute size=1
func Strings(c gpu.Compute, io *IO) {
	for i, r := range greeting {
		io.put(uint32(i), uint32(r))
	}
	labels := [...]label{{"one", 1}, {}, {spell(io.In[2]), 2}, {spell(io.In[3]), 3}}
	for _, l := range labels {
		io.put(uint32(len(l.text)))
		io.putBools(l.text == "even", l.text < "on", l.text >= "one", l == labels[1], min(l.text, "f") == "f")
		switch l.text {
		case "", "one":
			io.put(8)
		case "even":
			io.put(uint32(l.text[io.In[1]:][1]))
		}
	}
	bytes := []byte("abc")
	bytes[0]++
	io.put(uint32(copy(bytes[1:], "xyz")), uint32(bytes[0]), uint32(bytes[2]), uint32("0123456789abcdef"[io.In[11]]))
}
