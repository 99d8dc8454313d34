// Package remote runs jobs in the program goshade-vulkan, so that goshade itself loads no
// shared library and a crashing driver cannot take it down.
//
// The job goes to the program's standard input as JSON. The reply comes in a file, because
// drivers and layers print to both other streams. The format is private to one version.
package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/ir"
)

// Program is the name of the other program, and ServeFlag the argument that has it call Serve.
const (
	Program   = "goshade-vulkan"
	ServeFlag = "--serve-2" // the number changes with the format
)

type request struct {
	Device string
	Module []byte
	Entry  string
	Spec   []job.SpecConstant
	Job    *job.Job
}

type reply struct {
	Error string
	Job   *job.Job
}

// Backend is a Vulkan device in the other program.
type Backend struct {
	Path, Device string
	Output       io.Writer // for whatever the driver prints
}

// Name describes the device.
func (b *Backend) Name() string { return Program }

// Close does nothing, because each job has a process of its own.
func (b *Backend) Close() error { return nil }

// Run starts the program for each job, and kills it if the context ends.
func (b *Backend) Run(ctx context.Context, jobs ...*job.Job) error {
	for i, j := range jobs {
		if err := b.run(ctx, j); err != nil {
			return job.InStep(jobs, i, err)
		}
	}
	return nil
}

func (b *Backend) run(ctx context.Context, j *job.Job) error {
	binary, err := j.Module.Encode()
	if err != nil {
		return err
	}
	file, err := os.CreateTemp("", "goshade-reply-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := b.start(ctx, file.Name(), request{b.Device, binary, j.Entry.Name, j.Spec, j}); ctx.Err() != nil {
		return context.Cause(ctx)
	} else if err != nil {
		return fmt.Errorf("%s failed (%w); either the driver crashed, or the program is not of goshade's version", Program, err)
	}
	var answer reply
	if err := json.NewDecoder(file).Decode(&answer); err != nil {
		return fmt.Errorf("%s gave no answer: %w", Program, err)
	} else if answer.Job == nil {
		return errors.New(answer.Error)
	}
	j.Buffers, j.Images, j.Data = answer.Job.Buffers, answer.Job.Images, answer.Job.Data
	return nil
}

func (b *Backend) start(ctx context.Context, replyPath string, r request) error {
	command := exec.CommandContext(ctx, b.Path, ServeFlag, replyPath)
	command.Stdout, command.Stderr = b.Output, b.Output
	input, err := command.StdinPipe() // it stays open, so that the program can tell if this one dies
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return err
	}
	done, ticker := make(chan error), time.NewTicker(100*time.Millisecond)
	defer ticker.Stop()
	go func() {
		_ = json.NewEncoder(input).Encode(r) // if it has stopped reading, its status says why
		done <- command.Wait()
	}()
	for {
		select {
		case err := <-done:
			return err
		case <-ticker.C:
			if r.Job.Report != nil {
				r.Job.Report(0, 0)
			}
		}
	}
}

// Serve runs the job that input holds, until that ends, and writes the reply.
func Serve(input io.Reader, replyPath string, open func(device string) (job.Backend, error)) error {
	var r request
	if err := json.NewDecoder(input).Decode(&r); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		_, _ = io.Copy(io.Discard, input)
		cancel()
	}()
	answer := reply{Job: r.Job}
	if err := r.run(ctx, open); err != nil {
		answer = reply{Error: err.Error()}
	}
	text, err := json.Marshal(answer)
	if err != nil {
		return err
	}
	return os.WriteFile(replyPath, text, 0o600)
}

func (r *request) run(ctx context.Context, open func(device string) (job.Backend, error)) error {
	module, err := ir.Decode(r.Module)
	if err != nil {
		return err
	}
	if r.Job.Shader, err = job.Load(module, r.Entry, r.Spec); err != nil {
		return err
	}
	backend, err := open(r.Device)
	if err != nil {
		return err
	}
	defer backend.Close()
	return backend.Run(ctx, r.Job)
}
