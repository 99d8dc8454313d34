package driver

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/front"
)

// Input is a shader, a library or a module.
type Input struct {
	front.Input
	Origin Origin
}

// Origin says where an input's contents are.
type Origin uint8

// The origins.
const (
	InMemory Origin = iota // Text holds the file that Name is the path of, saved or not
	InFiles                // the driver reads Name, a file or a folder, from Options.Files
	InStream               // Text came from no file, and Name is only for messages
)

// Text returns an input whose contents the caller holds.
func Text(name string, text []byte) Input {
	return Input{Input: front.Input{Source: front.Source{Name: name, Text: text}}}
}

// File returns an input for the driver to read.
func File(path string) Input {
	in := Text(path, nil)
	in.Origin = InFiles
	return in
}

// Pipelines divides inputs into those that are compiled together, and returns the indexes of each
// group. Only relaxed stages need each other: all the inputs if they are different graphics
// stages, and otherwise those whose names differ only in the stage's suffix.
func (o *Options) Pipelines(inputs []Input) [][]int {
	indexes := make([]int, len(inputs))
	for i := range indexes {
		indexes[i] = i
	}
	if !o.GLSL.Relaxed {
		return slices.AppendSeq(make([][]int, 0, len(inputs)), slices.Chunk(indexes, 1))
	}
	var stages, alone []int
	for i := range inputs {
		if o.FormOf(&inputs[i]) == GLSL {
			stages = append(stages, i)
		} else {
			alone = append(alone, i)
		}
	}
	groups := slices.AppendSeq(groupStages(inputs, stages), slices.Chunk(alone, 1))
	slices.SortFunc(groups, func(a, b []int) int { return a[0] - b[0] })
	return groups
}

func groupStages(inputs []Input, indexes []int) (groups [][]int) {
	if len(indexes) > 0 && isOnePipeline(inputs, indexes) {
		return [][]int{indexes}
	}
	byStem := map[string]int{}
	for _, i := range indexes {
		stem := strings.TrimSuffix(inputs[i].Name, ".glsl")
		stem = strings.TrimSuffix(stem, filepath.Ext(stem))
		if at, found := byStem[stem]; found && isOnePipeline(inputs, append(slices.Clip(groups[at]), i)) {
			groups[at] = append(groups[at], i)
		} else {
			byStem[stem], groups = len(groups), append(groups, []int{i})
		}
	}
	return groups
}

func isOnePipeline(inputs []Input, indexes []int) bool {
	var seen [front.NumStages]bool
	for _, i := range indexes {
		stage := cmp.Or(inputs[i].Stage, front.StageOfFile(inputs[i].Name))
		if stage < front.Vertex || stage > front.Fragment || seen[stage] {
			return false
		}
		seen[stage] = true
	}
	return true
}
