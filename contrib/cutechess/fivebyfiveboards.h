// The 5x5 variants of pentachess as boards for Cute Chess. See README.md in this folder.

#pragma once

#include "westernboard.h"
#include "westernzobrist.h"

namespace Chess {

// Chess on 25 squares: no castling and no double step, hence no en passant.
class FiveByFiveBoard : public WesternBoard
{
public:
    FiveByFiveBoard() : WesternBoard(new WesternZobrist) {}

    int width() const final { return 5; }
    int height() const final { return 5; }

protected:
    bool hasCastling() const final { return false; }
    bool pawnHasDoubleStep() const final { return false; }
};

// Martin Gardner's array, with the kings on the e-file.
class GardnerBoard final : public FiveByFiveBoard
{
public:
    QString variant() const override { return "gardner"; }
    QString defaultFenString() const override { return "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"; }
    Board* copy() const override { return new GardnerBoard(*this); }
};

// The HP-41C's array, with the kings on the a-file.
class HpMiniBoard final : public FiveByFiveBoard
{
public:
    QString variant() const override { return "hpmini"; }
    QString defaultFenString() const override { return "kqbnr/ppppp/5/PPPPP/KQBNR w - - 0 1"; }
    Board* copy() const override { return new HpMiniBoard(*this); }
};

} // namespace Chess
