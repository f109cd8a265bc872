//go:build !linux

package safefile

// A disk would flush all its files in one call, which only Linux offers a user.
type disk struct{}

func openDisk(string) *disk { return nil }
func (*disk) flush() error  { return nil }
func (*disk) close()        {}
