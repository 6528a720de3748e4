//! Analysis of files, and opening books.
