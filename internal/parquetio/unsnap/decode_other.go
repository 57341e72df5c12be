//go:build !amd64 || purego

package unsnap

func decode(dst, block []byte, _ int) bool { return decodeByLibrary(dst, block) }
