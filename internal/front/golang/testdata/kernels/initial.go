package kernels

import (
	"math"
	"math/bits"

	"github.com/goshade/goshade/gpu"
)

var sines = func() (table [16]float32) {
	for i := range table {
		table[i] = float32(math.Sin(float64(i) * math.Pi / 8))
	}
	return table
}()

var (
	sieved   = sieve(60)
	jagged   = [][]uint32{{1}, nil, sieved[2:5], {}}
	names    = []string{"zero", "one", "t" + "wo", string(rune(0x4e16)) + string([]byte{'!'})}
	view     = matrix{sieved, 2, 3}
	shift    = adder(fibonacci(12))
	peekHere = counter{4}.peek
	chain    = &link{1, &link{2, nil}}
	ring     link
	marks    = []*counter{{5}, {6}}
	beam     = gpu.Normalize(gpu.V3(3, 0, 4)).Add(gpu.Identity3().Scale(2).MulVec(gpu.Splat[gpu.Vec3](gpu.Clamp[float32](7, 0, 1))))
	wide     = 1 << 40 % len(sieved) * bits.Len(uint(len(sieved))<<40)
	crc      [256]uint32
	mixed    [12]uint32
)

func sieve(limit uint32) (primes []uint32) {
	composite := make([]bool, limit)
	for n := uint32(2); n < limit; n++ {
		if composite[n] {
			continue
		}
		primes = append(primes, n)
		for multiple := n * n; multiple < limit; multiple += n {
			composite[multiple] = true
		}
	}
	return primes
}

func fibonacci(n uint32) uint32 {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}

func fillCRC(table []uint32) {
	for i := range table {
		table[i] = uint32(i)
		for range 8 {
			table[i] = table[i]>>1 ^ 0xedb88320&-(table[i]&1)
		}
	}
}

func init() {
	fillCRC(crc[:])
	ring = link{9, &ring}
	sieved[0] = 100
}

func init() {
	var later []func() uint32
	for i := uint32(0); i < 3; i++ {
		later = append(later, func() uint32 { return i })
	}
	small, st := int8(-128), stack[uint32]{}
	for n := range filtered(upTo(9, func() { st.push(50) }), func(n uint32) bool { return n&1 == 1 }) {
		switch n {
		case 1:
			fallthrough
		default:
			st.push(n)
		case 7:
		}
	}
	copied := crc
	copied[1] = 0
	fraction, exponent := gpu.Frexp(24)
	copy(mixed[:], []uint32{
		later[0]() + later[2](), uint32(small / -1 >> 2), uint32(small % 7), st.pop(), st.pop(), crc[1], math.Float32bits(float32(0.1) * sines[3]),
		uint32(fraction*8) + uint32(exponent), uint32(bits.OnesCount64(1<<63 | 5)), gpu.PackUnorm4x8(gpu.V4(0, 1, 0.2, 1)), uint32(gpu.Abs(-wide)),
	})
}

//gpu:compute size=1
func Initialized(c gpu.Compute, io *IO) {
	io.putFloats(sines[:]...)
	io.put(sieved...)
	io.put(mixed[:]...)
	for i := range io.In[4] {
		io.put(sum(jagged[i]), uint32(len(names[i])), uint32(names[i][2]), marks[i%2].peek(), crc[i*70])
		io.putBools(jagged[i] == nil)
	}
	io.put(*view.at(1, int(io.In[2])), shift(io.In[1]), peekHere(), chain.next.valueOr(0), chain.next.next.valueOr(7), ring.next.next.value, uint32(wide))
	io.putVec(beam.Extend(0))
}
