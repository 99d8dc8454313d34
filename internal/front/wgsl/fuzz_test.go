package wgsl_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
)

var mutants = flag.Int("mutants", 2000, "how many mutated shaders to compile")

// seeds returns the sources of the other tests.
func seeds() (sources []string) {
	for _, m := range meanings {
		sources = append(sources, kernel(m.globals, m.body))
	}
	for _, c := range mistakesInFunctions {
		sources = append(sources, inFunction(c[0]))
	}
	for _, c := range mistakesAtModuleScope {
		sources = append(sources, c[0])
	}
	sources = append(sources, uniformityCases...)
	for i, source := range sources {
		sources[i] = strings.Replace(abbreviations.Replace(source), "§", "", 1)
	}
	return sources
}

// wantNoFault checks that a source is either refused or made into a valid module.
func wantNoFault(t *testing.T, source string, variant int) {
	options := []goshade.Options{
		{Library: true}, {Library: true, TargetEnv: "vulkan1.3", Optimize: goshade.ForSpeed},
		{Library: true, TargetEnv: "vulkan1.1", DebugInfo: goshade.DebugInfoWithSource, AllWarnings: true},
	}[variant%3]
	if _, err := goshade.Compile(t.Context(), "fuzz.wgsl", []byte(source), &options); errors.Is(err, goshade.ErrInternal) {
		t.Errorf("%v\n%s", err, source)
	}
}

func FuzzCompile(f *testing.F) {
	for i, source := range seeds() {
		f.Add(source, uint8(i))
	}
	f.Fuzz(func(t *testing.T, source string, variant uint8) { wantNoFault(t, source, int(variant)) })
}

// A mutant has a word, an operator, a statement or an argument list replaced with another,
// so that many get past the parser.
func TestMutantsAreRefusedOrValid(t *testing.T) {
	sources, random := seeds(), rand.New(rand.NewPCG(1, uint64(*mutants)))
	pieces := []*regexp.Regexp{regexp.MustCompile(`\w+`), regexp.MustCompile(`[-+*/%&|^<>=!]+`), regexp.MustCompile(`[^;{}]*;`), regexp.MustCompile(`\([^()]*\)`)}
	for i := 0; i < *mutants && !t.Failed(); i++ {
		source, piece := sources[random.IntN(len(sources))], pieces[random.IntN(len(pieces))]
		places := piece.FindAllStringIndex(source, -1)
		others := slices.Concat(piece.FindAllString(source, -1), piece.FindAllString(sources[random.IntN(len(sources))], 8))
		if len(places) > 0 {
			at := places[random.IntN(len(places))]
			wantNoFault(t, source[:at[0]]+others[random.IntN(len(others))]+source[at[1]:], i)
		}
	}
}

func TestTextCutOffAnywhereIsRefused(t *testing.T) {
	for _, source := range seeds()[:len(meanings)] {
		for end := len(kernelHead); end < len(source); end += 3 {
			wantNoFault(t, source[:end], 0)
		}
	}
}
