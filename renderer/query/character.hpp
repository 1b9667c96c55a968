#pragma once

#include "formats/dbc.hpp"
#include "query/figure_tables.hpp"
#include "store/figure.hpp"

namespace skyproof::query {

/// Gives a character's model the skin, hair, parts, helmet and shoulder pads of a row of CreatureDisplayInfoExtra.dbc.
void dressCharacter(FigureTables& tables, const formats::DbcRow& extra, store::Figure& figure);

}  // namespace skyproof::query
