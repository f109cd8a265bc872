// Package peer lets tests ask independent programs what they make of a file.
//
// The tests have no Hancom Office, so readers that share no code with seogi
// stand in for it: hwpread.py for text and structure ([Text], [Faults]), and
// hwplib, hwpxlib and rhwp for whether a file opens ([Open], [Pages]). They are
// slow to start, so ask about all files in one call.
//
// Run tools/peers/install once. A test whose peer is missing is skipped, or
// fails if the CI variable is set.
package peer
