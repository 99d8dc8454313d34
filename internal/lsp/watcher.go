package lsp

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/goshade/goshade/internal/base/watch"
)

// settleTime lets a program finish the several steps of one save.
const settleTime = 40 * time.Millisecond

// watcher notices what other programs do to includes and flags, since many editors do not tell.
// The zero value watches nothing.
type watcher struct {
	events  *watch.Watcher
	changed chan struct{}
	pause   func() // returns once nothing uses events
}

// watch replaces the list of files.
func (w *watcher) watch(ctx context.Context, paths []string) (err error) {
	if w.events != nil {
		w.pause()
	} else if w.events, err = watch.New(settleTime); err != nil {
		return err
	} else {
		w.changed = make(chan struct{}, 1)
	}
	_, err = w.events.Update([][]string{slices.DeleteFunc(paths, func(path string) bool { return !filepath.IsAbs(path) })})
	ctx, stop := context.WithCancel(ctx)
	stopped := make(chan struct{})
	w.pause = func() { stop(); <-stopped }
	go func() {
		defer close(stopped)
		for ctx.Err() == nil {
			if slices.Contains(w.events.Await(ctx), true) && len(w.changed) == 0 {
				w.changed <- struct{}{}
			}
		}
	}()
	return err
}

func (w *watcher) close() {
	if w.events != nil {
		w.pause()
		w.events.Close()
	}
}
