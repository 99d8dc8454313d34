package validate

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/spv/asm"
	"github.com/goshade/goshade/internal/spv/ir"
)

// peerRefuses runs spirv-val once on all the modules, and reports which it refuses.
func peerRefuses(t *testing.T, env string, modules [][]byte) []bool {
	t.Helper()
	peer, folder := testenv.Peer(t, "spirv-val"), t.TempDir()
	name := func(i int) string { return filepath.Join(folder, fmt.Sprint(i, ".spv")) }
	for i, data := range modules {
		if err := os.WriteFile(name(i), data, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.Command(peer, "--target-env", env, folder)
	output, _ := command.CombinedOutput()
	if status := command.ProcessState.ExitCode(); status != 0 && status != 1 {
		t.Fatalf("spirv-val ended with status %d", status)
	}
	refused := make([]bool, len(modules))
	for i := range refused {
		refused[i] = strings.Contains(string(output), "error: "+name(i))
	}
	return refused
}

func byEnv() map[string][]*example {
	groups := map[string][]*example{}
	for i := range examples {
		groups[examples[i].envName()] = append(groups[examples[i].envName()], &examples[i])
	}
	return groups
}

func TestSpirvValAgreesOnTheExamples(t *testing.T) {
	for env, group := range byEnv() {
		var modules [][]byte
		for _, e := range group {
			modules = append(modules, e.binary(t))
		}
		for i, refused := range peerRefuses(t, env, modules) {
			if refused != (group[i].fault != "") {
				t.Errorf("%s: refused by spirv-val: %t", group[i].name, refused)
			}
		}
	}
}

// mutate changes an instruction's type or one of its operands, and returns it.
func mutate(m *ir.Module, random *rand.Rand) ir.ID {
	all := slices.Collect(m.All())
	results := slices.DeleteFunc(slices.Clone(all), func(id ir.ID) bool { return !m.Op(id).Info().HasResult })
	id, other := all[random.IntN(len(all))], results[random.IntN(len(results))]
	if random.IntN(2) == 0 { // favour the end, where each example's own instructions are
		id = all[len(all)-1-random.IntN(len(all)/4)]
	}
	switch n := random.IntN(len(m.Args(id)) + 1); {
	case n == len(m.Args(id)) && m.Type(id) != 0:
		m.SetType(id, other)
	case n == len(m.Args(id)):
	case m.Kinds(id)[n].IsID():
		m.Args(id)[n] = other
	default:
		m.Args(id)[n] = ir.Word(random.IntN(17))
	}
	return id
}

func TestMutantsThatSpirvValRefusesAreRefused(t *testing.T) {
	const mutantsEach = 100
	for env, group := range byEnv() {
		random := rand.New(rand.NewPCG(1, 2))
		var (
			accepted [][]byte
			changes  []string
		)
		for _, e := range slices.DeleteFunc(group, func(e *example) bool { return e.fault != "" }) {
			original := e.module(t)
			for range mutantsEach {
				m := original.Clone()
				id := mutate(m, random)
				data, _ := m.Encode()
				if again, err := ir.Decode(data); err == nil && Module(again, e.options()) == nil {
					accepted, changes = append(accepted, data), append(changes, e.name+": "+asm.Format(m, id))
				}
			}
		}
		for i, refused := range peerRefuses(t, env, accepted) {
			if refused {
				t.Errorf("only spirv-val refuses %s", changes[i])
			}
		}
	}
}
