//! Perfect play from the endgame tables.
