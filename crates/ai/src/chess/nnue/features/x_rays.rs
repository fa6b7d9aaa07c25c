//! The features of pins, skewers and discovered attacks: one man, the screen, stands between a slider and its target.

use rookroll_core::{Role, Square, attacks};

use super::layout::{SCREEN, X_RAY};
use super::{Features, Side};
use crate::chess::reach::bit;

#[derive(Clone, Copy)]
struct Line {
    slider: Square,
    screen: Square,
    target: Square,
}

impl Side<'_> {
    #[inline(always)]
    pub(super) fn list_x_rays(&self, them: &Self, list: &mut Features) {
        let board = self.board;
        let targets = board.by_color(them.color) - (them.pawns & them.attacked);
        for target in targets & self.x_rayed {
            let diagonal = attacks::bishop_rays(target) & board.diagonal_sliders();
            let straight = attacks::rook_rays(target) & board.straight_sliders();
            for slider in (diagonal | straight) & board.by_color(self.color) {
                if let Some(screen) = (attacks::between(target, slider) & board.occupied()).single() {
                    let line = Line { slider, screen, target };
                    list.push(self.x_ray(them, line));
                    list.push(self.screen(them, line));
                }
            }
        }
    }

    #[inline(always)]
    fn x_ray(&self, them: &Self, Line { slider, screen, target }: Line) -> usize {
        let pair = self.role_at(slider).saturating_sub(Role::Bishop.index()) * 6 + self.role_at(target);
        let defenders = bit(them.attacked & target) + bit((them.attacked_twice | them.attacks[0]) & target);
        let is_pinned = bit(self.board.by_color(them.color) & screen);
        let is_pawn = bit(self.board.by_role(Role::Pawn) & screen);
        X_RAY + ((pair * 3 + defenders) * 2 + is_pinned) * 2 + is_pawn
    }

    #[inline(always)]
    fn screen(&self, them: &Self, Line { slider, screen, target }: Line) -> usize {
        let board = self.board;
        let is_winnable = (self.role_at(target) > self.role_at(slider)) | !them.attacked.contains(target);
        let stake = usize::from(is_winnable) + usize::from(target == them.king);
        // A pawn on a file stays in the way when it advances, and so is a seventh role.
        let stays = board.by_role(Role::Pawn).contains(screen) & (slider.file() == target.file());
        let role = if stays { 6 } else { self.role_at(screen) };

        let is_pinned = board.by_color(them.color).contains(screen);
        let pushed = self.pawns.forward(self.color) - board.occupied();
        let under_pressure = self.attacked_twice | attacks::pawns(self.color, pushed);
        let blocked = board.occupied().forward(them.color);
        let (pressed, held) = if is_pinned { (under_pressure, them.attacks[0]) } else { (them.attacked, blocked) };
        let signs = bit(pressed & screen) * 2 + bit(held & screen);
        SCREEN + ((stake * 7 + role) * 2 + usize::from(is_pinned)) * 4 + signs
    }
}
