// Package korean reads and spells values as Korean paperwork does: dates,
// amounts, identifiers, names and particles.
package korean
