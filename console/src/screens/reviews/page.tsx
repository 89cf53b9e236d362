import { Legacy } from "../../legacy";

export const ReviewsPage = (_: { id?: string }) => <Legacy screen="reviews" />;
