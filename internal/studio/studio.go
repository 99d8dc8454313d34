// Package studio serves a page that draws a fragment shader as its files change, traces its pixels,
// shows its translations, and edits it as a graph. It never writes a file.
package studio

import (
	"context"
	"errors"
	"image"
	"sync"
	"time"

	"github.com/goshade/goshade/internal/back"
	"github.com/goshade/goshade/internal/base/watch"
	"github.com/goshade/goshade/internal/spv/ir"
	"github.com/goshade/goshade/internal/studio/graph"
)

// Options says which shader to show, and how to compile it.
type Options struct {
	Path               string // empty for the starter
	Entry              string
	Defines            []string // NAME or NAME=VALUE
	IncludeFolders     []string
	Shadertoy, Relaxed bool // each is also tried unasked, if the source calls for it
}

// Studio is the state that its pages share. Its methods are safe for concurrent use.
type Studio struct {
	options Options

	mu       sync.Mutex
	attempt  attempt      // the latest compilation, good or not
	latest   *shader      // the latest good one
	shown    *shader      // the same, unless graph edits hold on to an older one
	history  []*ir.Module // the graph's: as it started, and after each edit
	textures map[string]*image.NRGBA
	version  int
	changed  chan struct{} // closed and replaced at each change
}

// New compiles the shader. If that fails, the page says why.
func New(ctx context.Context, options Options) *Studio {
	s := &Studio{options: options, textures: map[string]*image.NRGBA{}, changed: make(chan struct{})}
	s.recompile(ctx)
	return s
}

func (s *Studio) recompile(ctx context.Context) (inputs []string) {
	attempt := compile(ctx, &s.options)
	s.update(func() {
		if s.attempt = attempt; attempt.shader != nil {
			s.latest = attempt.shader
		}
		if len(s.history) <= 1 {
			s.dropEdits()
		}
	})
	return attempt.inputs
}

func (s *Studio) dropEdits() {
	if s.shown != s.latest || len(s.history) > 1 {
		s.shown, s.history = s.latest, nil
	}
}

// update makes a change and tells the pages.
func (s *Studio) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.version++
	close(s.changed)
	s.changed = make(chan struct{})
}

// settleTime is short: a compilation of half a save is soon replaced, and the last good picture stays meanwhile.
const settleTime = 4 * time.Millisecond

// Watch compiles the shader again whenever a file that it read changes, until the context ends.
func (s *Studio) Watch(ctx context.Context) error {
	if s.options.Path == "" {
		<-ctx.Done()
		return nil
	}
	watcher, err := watch.New(settleTime)
	if err != nil {
		return err
	}
	defer watcher.Close()
	for ctx.Err() == nil {
		added, err := watcher.Update([][]string{s.recompile(ctx)})
		if err != nil {
			return err
		}
		if !added { // else a file there may have changed between its reading and now
			watcher.Await(ctx)
		}
	}
	return nil
}

// state is what a page is told at each change.
type state struct {
	Version  int       `json:"version"`
	Path     string    `json:"path"`
	Sources  []source  `json:"sources"`
	Messages []message `json:"messages"`
	Shader   *shader   `json:"shader"` // null until one has compiled
	// Stale says that the picture is not of the sources: they have errors, or changed under graph edits.
	Stale   bool     `json:"stale"`
	Edits   int      `json:"edits"`
	Targets []string `json:"targets"`
}

func (s *Studio) snapshot() (state, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return state{
		Version: s.version, Path: s.options.Path, Sources: s.attempt.sources, Messages: s.attempt.messages, Shader: s.shown,
		Stale: s.shown != s.attempt.shader, Edits: max(len(s.history)-1, 0), Targets: append([]string{spirvTarget}, back.TargetNames()...),
	}, s.changed
}

var errNoShader = errors.New("no shader has compiled yet")

// module returns a copy of what the picture is drawn from or, with ofGraph, of what the graph shows.
// The two differ only in form.
func (s *Studio) module(ofGraph bool) (*shader, *ir.Module, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.shown == nil:
		return nil, nil, errNoShader
	case !ofGraph && len(s.history) <= 1:
		return s.shown, s.shown.module.Clone(), nil
	}
	return s.shown, s.graphModule().Clone(), nil
}

func (s *Studio) graphModule() *ir.Module {
	if s.history == nil {
		s.history = append(s.history, graph.Prepare(s.shown.module.Clone()))
	}
	return s.history[len(s.history)-1]
}

// editRequest names the version that the page saw, since node ids mean nothing in another.
type editRequest struct {
	Version int `json:"version"`
	graph.Edit
}

func (s *Studio) edit(_ context.Context, r editRequest) (node ir.ID, err error) {
	s.update(func() {
		if s.shown == nil || r.Version != s.version {
			err = errors.New("the shader changed meanwhile; try again")
			return
		}
		var edited *ir.Module
		if edited, node, err = graph.Apply(s.graphModule(), r.Edit); err == nil {
			s.history = append(s.history, edited)
		}
	})
	return node, err
}

func (s *Studio) undo(_ context.Context, r struct{ All bool }) (struct{}, error) {
	s.update(func() {
		if r.All || len(s.history) <= 2 {
			s.dropEdits()
		} else {
			s.history = s.history[:len(s.history)-1]
		}
	})
	return struct{}{}, nil
}

func (s *Studio) view(_ context.Context, r struct{ Function ir.ID }) (*graph.View, error) {
	_, m, err := s.module(true)
	if err != nil {
		return nil, err
	}
	return graph.Of(m, r.Function)
}
