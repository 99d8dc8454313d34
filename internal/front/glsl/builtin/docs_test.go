package builtin

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/goshade/goshade/internal/dev/testenv"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

var allRules = []dialect.Rules{dialect.Vulkan, dialect.OpenGLSPIRV, dialect.Relaxed, dialect.OpenGL}

const rulesHeader = "Vulkan | OpenGL | Relaxed | `--gl` |\n"

func marks(holds func(dialect.Rules) bool) (cells string) {
	for _, rules := range allRules {
		if holds(rules) {
			cells += " yes"
		}
		cells += " |"
	}
	return cells
}

func standards() (list []dialect.Standard) {
	for _, profile := range []string{"", "compatibility", "es"} {
		for number := 100; number <= 460; number += 10 {
			if standard, err := dialect.FindStandard(fmt.Sprint(number), profile); err == nil {
				list = append(list, standard)
			}
		}
	}
	return list
}

func stageTable(out *strings.Builder) {
	out.WriteString("| Stage | File suffix | Macro |\n|---|---|---|\n")
	for stage := front.Vertex; stage < front.NumStages; stage++ {
		fmt.Fprintf(out, "| %v | `.%s` | `%s` |\n", stage, stage.Suffix(), dialect.StageMacro(stage))
	}
}

// versionTable has a row for each run of versions that the same rules take.
func versionTable(out *strings.Builder) {
	out.WriteString("| `#version` | " + rulesHeader + "|---|---|---|---|---|\n")
	var names []string
	list := standards()
	cells := func(i int) string {
		return marks(func(rules dialect.Rules) bool { return rules.Refuse(list[i]) == nil })
	}
	for i, standard := range list {
		if names = append(names, standard.String()); i+1 == len(list) || cells(i+1) != cells(i) || list[i+1].Profile != standard.Profile {
			fmt.Fprintf(out, "| %s |%s\n", strings.Join(names, ", "), cells(i))
			names = nil
		}
	}
}

// firstVersion returns the first version of a profile that has the extension's macro under any rules.
func firstVersion(e dialect.Extension, es bool) (first uint16) {
	for _, standard := range standards() {
		for _, rules := range allRules {
			d := dialect.Dialect{Rules: rules, Profile: standard.Profile, Version: standard.Version}
			if d.IsES() == es && d.Advertises(e) && (first == 0 || d.Version < first) {
				first = d.Version
			}
		}
	}
	return first
}

func extensionTable(out *strings.Builder) {
	out.WriteString("| Extension | From | From ES | " + rulesHeader + "|---|---|---|---|---|---|---|\n")
	for e := range dialect.Extensions() {
		desktop, es := firstVersion(e, false), firstVersion(e, true)
		row := fmt.Sprintf("| `%v` | %d | %d |", e, desktop, es) + marks(func(rules dialect.Rules) bool {
			return (&dialect.Dialect{Rules: rules, Version: 460}).Supports(e) ||
				(&dialect.Dialect{Rules: rules, Version: 320, Profile: dialect.ES}).Supports(e)
		})
		out.WriteString(strings.ReplaceAll(row, " 0 ", " ") + "\n")
	}
}

func TestLanguagePageHasTheCompilersTables(t *testing.T) {
	const path, end = "../../../../docs/language.md", "<!-- end -->"
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := strings.ReplaceAll(string(content), "\r", "")
	for name, write := range map[string]func(*strings.Builder){"stages": stageTable, "versions": versionTable, "extensions": extensionTable} {
		start := "<!-- generated: " + name + " -->\n"
		before, rest, _ := strings.Cut(page, start)
		_, after, found := strings.Cut(rest, end)
		if !found {
			t.Fatalf("%s has no place for the %s", path, name)
		}
		var table strings.Builder
		write(&table)
		page = before + start + table.String() + end + after
	}
	testenv.Golden(t, path, page)
}
