//go:build !linux

package arena

func prefault[T any]([]T) bool { return false }
