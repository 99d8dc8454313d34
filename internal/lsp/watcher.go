package lsp

import (
	"context"
	"slices"
	"time"

	"github.com/goshade/goshade/internal/base/watch"
)

// settleTime lets a program finish the several steps of one save.
const settleTime = 40 * time.Millisecond

// watcher notices what other programs do to includes and flags, since many editors do not tell.
type watcher struct {
	changed chan error // nil for a change
	wanted  chan []string
}

func startWatcher(ctx context.Context) *watcher {
	w := &watcher{changed: make(chan error, 1), wanted: make(chan []string, 1)}
	go func() {
		if err := w.run(ctx); err != nil {
			w.report(ctx, err)
		}
	}()
	return w
}

// watch replaces the list of files, and never waits.
func (w *watcher) watch(paths []string) {
	select {
	case <-w.wanted:
	default:
	}
	w.wanted <- paths
}

func (w *watcher) run(ctx context.Context) error {
	events, err := watch.New(settleTime)
	if err != nil {
		return err
	}
	defer events.Close()
	for paths := []string(nil); ctx.Err() == nil; {
		if _, err := events.Update([][]string{paths}); err != nil {
			return err
		}
		waiting, stop := context.WithCancel(ctx)
		affected := make(chan []bool, 1)
		go func() { affected <- events.Await(waiting) }()
		var groups []bool
		select {
		case paths = <-w.wanted:
			stop()
			groups = <-affected
		case groups = <-affected:
			stop()
		}
		if slices.Contains(groups, true) {
			w.report(ctx, nil)
		}
	}
	return nil
}

func (w *watcher) report(ctx context.Context, err error) {
	select {
	case w.changed <- err:
	case <-ctx.Done():
	}
}
