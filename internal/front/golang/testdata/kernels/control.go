package kernels

import "github.com/goshade/goshade/gpu"

func find(s []uint32, wanted uint32) int {
	for i := 0; ; i++ {
		for j := range 3 {
			switch {
			case s[i]*uint32(j) == wanted:
				return i*10 + j
			case j == 2:
				break
			}
		}
	}
}

//gpu:compute size=1
func Loops(c gpu.Compute, io *IO) {
	n := io.In[4]
outer:
	for i := range n {
	middle:
		for j := uint32(0); j < n; j++ {
			for k := 0; ; k++ {
				switch i*4 + j + uint32(k) {
				case 2:
					continue middle
				case 5:
					continue outer
				case 9:
					break middle
				case 14:
					break outer
				}
				if k == 1 {
					break
				}
				io.put(i<<8 | j<<4 | uint32(k))
			}
			io.put(1000)
		}
		io.put(2000)
	}
	for i := range n {
		n, i = 0, i+5
		io.put(i)
	}
	var last uint8
	for last = range uint8(255) {
	}
	k := counter{}
	for i, j := 0, 10; i < j && k.next() < 9; i, j = i+int(k.next()), j-1 {
		if i == 0 {
			continue
		}
		io.put(uint32(i))
	}
	for n < 3 {
		n++
	}
	for range -int(n) {
		io.put(99)
	}
	for stride := io.In[8]; stride > 0; stride >>= io.In[1] {
		io.put(stride)
	}
	io.put(uint32(last), uint32(find(io.In, 14)))
}

func classify(x int8) uint32 {
	switch y := x * 2; y {
	case -2, 4:
		return 1
	default:
		return 2
	case 0:
		return 3
	}
}

const verbose = false

//gpu:compute size=1
func Switches(c gpu.Compute, io *IO) {
	k := counter{}
	for i := range io.In[7] {
		switch i {
		case 1:
			io.put(10)
			fallthrough
		default:
			io.put(20)
			fallthrough
		case 3, 4:
			if i == 4 {
				break
			}
			io.put(30)
		case 5:
		}
	choice:
		switch i % 3 {
		case k.next() % 3, k.next() % 2:
			for range 2 {
				break choice
			}
			io.put(40)
		default:
			continue
		case 2:
			io.put(50)
		}
		switch (point{float32(i), 0}) {
		case point{}:
			io.put(60)
		}
		switch uint64(i) << 32 {
		case 2 << 32:
			io.put(70)
		}
		switch {
		}
		if verbose {
			println("not for a device")
		} else if x := classify(int8(i) - 1); x > 2 {
			io.put(k.n)
		} else {
			io.put(x)
		}
	}
}
