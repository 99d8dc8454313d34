package check

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/goshade/goshade/internal/front/glsl/types"
)

func TestPlainFloatsAreRoundedAsByTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100000 {
		digits := strconv.Itoa(1_000_000 + random.IntN(1_000_000))[1+random.IntN(6):]
		point := random.IntN(len(digits) + 1)
		text := digits[:point] + "." + digits[point:]
		want, _ := strconv.ParseFloat(text, 32)
		if bits, typ := plainNumber(text); typ != types.Float || bits != uint64(math.Float32bits(float32(want))) {
			t.Fatalf("%s is read as %v", text, math.Float32frombits(uint32(bits)))
		}
	}
}

func TestOnlyShortDecimalNumbersArePlain(t *testing.T) {
	if bits, typ := plainNumber("9999999"); typ != types.Int || bits != 9999999 {
		t.Errorf("9999999 is read as %d", bits)
	}
	for _, text := range []string{"010", "0x1", "1u", "1.0f", "1e3", "1.2.3", "16777217.", "4294967296"} {
		if _, typ := plainNumber(text); typ != types.Invalid {
			t.Errorf("%s is taken for plain", text)
		}
	}
}
