package golang_test

import (
	"errors"
	"flag"
	"go/scanner"
	"go/token"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/golang"
)

var (
	mutants    = flag.Int("mutants", 25, "how many mutants of each package to compile")
	mutantSeed = flag.Uint64("mutant-seed", 1, "where their random numbers start")
)

// standIns are tokens that often leave a program valid Go when one takes another's place.
var standIns = [][]string{
	strings.Fields("bool int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64 complex64 string any"),
	strings.Fields("+ - * / % & | ^ &^ << >>"),
	strings.Fields("= := += -= *= /= %= &= |= ^= &^= <<= >>="),
	strings.Fields("== != < <= > >= && ||"),
	strings.Fields("break continue return fallthrough goto defer"),
	strings.Fields("0 1 2 3 4 31 32 64 255 0.5 1e9 (-1) 0x80000000"),
	strings.Fields("len cap min max"),
}

// word is a token, and where it starts in its file.
type word struct {
	offset int
	kind   token.Token
	text   string
}

// wordsOf returns the tokens after the imports, without punctuation.
func wordsOf(source []byte) (words []word) {
	var s scanner.Scanner
	file, started := token.NewFileSet().AddFile("", -1, len(source)), false
	s.Init(file, source, nil, 0)
	for {
		at, kind, text := s.Scan()
		if kind == token.EOF {
			return words
		}
		if started = started || kind == token.FUNC || kind == token.TYPE; text == "" {
			text = kind.String()
		}
		if started && (kind.IsLiteral() || standInsFor(text) != nil) {
			words = append(words, word{file.Offset(at), kind, text})
		}
	}
}

func standInsFor(text string) []string {
	if i := slices.IndexFunc(standIns, func(class []string) bool { return slices.Contains(class, text) }); i >= 0 {
		return standIns[i]
	}
	return nil
}

// mutate replaces a token by a stand-in, or by one of its kind that is likely to be in scope.
func mutate(source []byte, random *rand.Rand) (mutant []byte, change string) {
	words := wordsOf(source)
	i := random.IntN(len(words))
	old, other := words[i], "_"
	if class := standInsFor(old.text); class != nil {
		other = class[random.IntN(len(class))]
	} else if near := words[min(max(i+random.IntN(30)-20, 0), len(words)-1)]; near.kind == old.kind {
		other = near.text
	}
	before, after := string(source[:old.offset]), string(source[old.offset+len(old.text):])
	return []byte(before + other + after), before[max(len(before)-60, 0):] + "«" + other + "»" + after[:min(len(after), 40)]
}

// Most of the fuzzer's inputs stop at Go's parser or type checker. Many of these reach the emitter and the validator.
func TestMutantsAreCompiledOrRefused(t *testing.T) {
	random, accepted := rand.New(rand.NewPCG(*mutantSeed, 0)), 0
	for _, folder := range []string{"testdata/kernels", "testdata/stages", "../../../examples/go/lit", "../../../examples/go/particles"} {
		original, err := golang.ReadPackage(t.Context(), folder)
		if err != nil {
			t.Fatal(err)
		}
		for range *mutants {
			files := slices.Clone(original)
			file := &files[random.IntN(len(files))]
			mutant, change := mutate(file.Text, random)
			file.Text = mutant
			language := (*goshade.Language)(front.NewHandle(golang.Language{Package: files}))
			if _, err := goshade.Compile(t.Context(), folder, nil, &goshade.Options{Language: language, TargetEnv: "vulkan1.2"}); err == nil {
				accepted++
			} else if errors.Is(err, goshade.ErrInternal) || strings.Contains(err.Error(), "not valid SPIR-V") {
				t.Errorf("%s: %q: %v", file.Name, change, err)
			}
		}
	}
	t.Logf("%d mutants were accepted", accepted)
	if accepted == 0 {
		t.Error("no mutant was accepted")
	}
}
