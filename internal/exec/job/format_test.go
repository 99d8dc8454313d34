package job

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestEveryFormatReadsBackWhatItWrote(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for i := range formats {
		m := &Image{Format: Format(i), Data: make([]byte, 2000*Format(i).Bytes())}
		_, _ = random.Read(m.Data)
		for index := range 2000 {
			place := m.Data[index*m.Format.Bytes():][:m.Format.Bytes()]
			if got, want := m.Get(index), m.Format.decode(place); got != want {
				t.Fatalf("%v: the short way reads %x as %x, want %x", m.Format, place, got, want)
			}
			m.Set(index, m.Get(index)) // a NaN, or the least snorm, may change once
			texel, stored := m.Get(index), bytes.Clone(place)
			if m.Set(index, texel); m.Get(index) != texel || !bytes.Equal(place, stored) {
				t.Fatalf("%v: %x became %x", m.Format, stored, place)
			}
		}
	}
}
