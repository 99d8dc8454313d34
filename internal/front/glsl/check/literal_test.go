package check

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestPlainFloatsAreRoundedAsByTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100000 {
		digits := strconv.Itoa(1_000_000 + random.IntN(1_000_000))[1+random.IntN(6):]
		point := random.IntN(len(digits) + 1)
		text := digits[:point] + "." + digits[point:]
		want, _ := strconv.ParseFloat(text, 32)
		if number, scale, ok := plainNumber(text); !ok || float32(number)/float32(scale) != float32(want) {
			t.Fatalf("%s is read as %d / %d", text, number, scale)
		}
	}
}

func TestOnlyShortDecimalNumbersArePlain(t *testing.T) {
	if number, scale, ok := plainNumber("9999999"); !ok || scale != 0 || number != 9999999 {
		t.Errorf("9999999 is read as %d", number)
	}
	for _, text := range []string{"010", "0x1", "1u", "1.0f", "1e3", "1.2.3", "16777217.", "4294967296"} {
		if _, _, ok := plainNumber(text); ok {
			t.Errorf("%s is taken for plain", text)
		}
	}
}
