//go:build !amd64 || purego

package engine

// tableBytes is the size of the handler table, which only assembly needs.
const tableBytes = 0

func fastestKernel(warriors int) kernel {
	if warriors == 2 {
		return duelPortable()
	}
	return meleePortable()
}

// A chooser has only one kernel to choose from here.
type chooser struct{}

func (chooser) choose(m *machine[uint16], _ int) Engine { return m }
