package project

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/driver"
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/lsp/text"
)

// Unit is a shader, or a header that stands alone, as it has been checked.
type Unit struct {
	Path    string
	Reports []diag.Report
	// Read lists the shader and what it includes. Depends lists those, the files that flags
	// came from, and where either was looked for in vain.
	Read, Depends  []string
	IncludeFolders []string

	project *Project
	options driver.Options
	input   driver.Input
}

// Compiler is a driver's that starts afresh now and then. One keeps tens of thousands of the names
// that it has met, and typing makes new ones all day. The zero value is ready.
type Compiler struct {
	compiler driver.Compiler
	uses     int
}

func (c *Compiler) next() *driver.Compiler {
	const lifetime = 500
	if c.uses++; c.uses == lifetime {
		*c = Compiler{}
	}
	return &c.compiler
}

// check checks a file as a shader of its own. If its flags do not say whose rules apply, it is
// taken by the likeliest that find the fewest errors.
func (p *Project) check(ctx context.Context, path string) *Unit {
	if u := p.units[path]; u != nil {
		return u
	}
	var best *Unit
	config := p.configure(path)
	for _, r := range config.candidates(p.File(path)) {
		u := &Unit{Path: path, IncludeFolders: config.options.IncludeFolders, project: p, options: config.options, input: driver.File(path)}
		u.input.Stage, u.input.FallbackStage = config.stage, otherSuffixes[filepath.Ext(path)]
		r.apply(&u.options)
		if u.check(ctx, config); best == nil || countErrors(u.Reports) < countErrors(best.Reports) {
			best = u
		}
		if countErrors(best.Reports) == 0 {
			break
		}
	}
	if ctx.Err() == nil {
		if p.units[path] = best; p.buffers[path] != nil && p.isShader(path) {
			p.reads[path] = best.Read
		}
	}
	return best
}

func (u *Unit) check(ctx context.Context, config *config) {
	problems := config.problems
	if err := u.options.Complete(); err != nil {
		problems = append(slices.Clip(problems), err)
	}
	result, err := u.project.compiler.next().Check(ctx, &u.options, u.input)
	if errors.As(err, new(*driver.Fault)) {
		problems = append(slices.Clip(problems), err)
	}
	u.Reports, u.Read, u.Depends = result.Reports, result.Read, slices.Concat(result.Read, result.Missed, config.sources)
	for _, problem := range problems {
		u.Reports = append(u.Reports, diag.Report{Severity: diag.Warning, Text: problem.Error()})
	}
}

func countErrors(reports []diag.Report) (count int) {
	for i := range reports {
		if reports[i].Severity == diag.Error {
			count++
		}
	}
	return count
}

// Index returns what the unit's names mean, which is valid until the compiler's next use, and its
// messages. Drafts stand in for the files that have their paths. The index is nil if there is an error.
func (u *Unit) Index(ctx context.Context, compiler *Compiler, drafts map[string]*text.File) (*index.Index, []diag.Report, error) {
	options := u.options
	options.Files = files{project: u.project, drafts: drafts}
	x, result, err := compiler.next().Index(ctx, &options, u.input)
	switch {
	case err != nil && !errors.Is(err, driver.ErrRefused):
		return nil, nil, err
	case x == nil:
		return nil, nil, ErrUnreadable
	}
	return x, result.Reports, nil
}

// ErrUnreadable says that a file is missing, or is no text.
var ErrUnreadable = errors.New("the file cannot be read")
